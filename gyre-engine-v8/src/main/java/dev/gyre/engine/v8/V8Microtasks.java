package dev.gyre.engine.v8;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Microtasks;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** V8's own queue, with Java's jobs in it too. */
final class V8Microtasks implements Microtasks {
  private final V8Engine engine;
  private final Map<Integer, Object> queuedJobs = new HashMap<>();
  private @Nullable Watcher watcher;
  private @Nullable JsFunction settleDoubt;
  private boolean hasDoubt;

  V8Microtasks(V8Engine engine) {
    this.engine = engine;
  }

  @Override
  public void add(Runnable job) {
    if (!engine.closed) {
      Request.ADD_MICROTASK.send(engine.world, engine.javaObjects.add(job));
    }
  }

  void run(int id) {
    ((Runnable) engine.javaObjects.remove(id)).run();
  }

  @Override
  public void runAll() {
    if (!engine.silenced) {
      Request.RUN_MICROTASKS.send(engine.world, engine.depth == 0 ? 1 : 0);
      engine.epoch++;
      engine.interruptions.strike();
      if (engine.depth == 0) {
        engine.tasks.startTimers();
      }
    }
  }

  /** V8 does not say when it queues a job, so {@code jobs.js} works that out from promise hooks. */
  @Override
  public void watch(@Nullable Watcher next) {
    boolean changes = (watcher == null) != (next == null);
    watcher = next;
    if (changes && !engine.silenced) {
      Args doubt = engine.scripts.helper("watchJobs").evaluate(next == null ? null : relay());
      settleDoubt = doubt.isNullish(0) ? null : doubt.function(0);
      hasDoubt = false;
    }
  }

  private Map<String, Object> relay() {
    Exports exports = new Exports();
    exports.action(
        "queued",
        args -> {
          Object job = new Object();
          queuedJobs.put(args.int32(0), job);
          requireNonNull(watcher).queued(job);
        });
    exports.action(
        "started",
        args -> requireNonNull(watcher).started(requireNonNull(queuedJobs.remove(args.int32(0)))));
    exports.action("catchUp", args -> catchUp());
    exports.action("ended", args -> requireNonNull(watcher).ended());
    exports.action(
        "doubt",
        args -> {
          hasDoubt = true;
          engine.probe.remember();
        });
    return exports.members();
  }

  /**
   * What resolving a promise has queued shows only afterwards. It is reported before Java hears of
   * anything else, with the stack of that moment.
   */
  void catchUp() {
    if (hasDoubt) {
      hasDoubt = false;
      engine.probe.recalling(requireNonNull(settleDoubt));
    }
  }
}
