package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.engine.Microtasks;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Takes each promise job from GraalJS as it is queued. The engine's own queue stays empty, so it
 * cannot drain early or discard jobs after a throw.
 */
final class GraalMicrotasks implements Microtasks {
  private final GraalEngine engine;
  final ArrayDeque<Object> jobs = new ArrayDeque<>();
  private @Nullable Watcher watcher;

  GraalMicrotasks(GraalEngine engine) {
    this.engine = engine;
    GraalInternals.replacePromiseJobs(
        engine.agent,
        new ArrayDeque<>(0) {
          @Override
          public void push(JSFunctionObject job) {
            jobs.add(job);
            if (watcher != null) {
              watcher.queued(job);
            }
          }
        });
  }

  @Override
  public void add(Runnable job) {
    jobs.add(job);
  }

  @Override
  public void runAll() {
    for (Object job = jobs.poll(); job != null; job = jobs.poll()) {
      if (job instanceof JSFunctionObject promiseJob) {
        run(promiseJob);
      } else {
        ((Runnable) job).run();
      }
    }
    engine.weakTargets.release();
    engine.finalizers.postIfDue();
  }

  private void run(JSFunctionObject job) {
    Watcher watching = watcher;
    if (watching != null) {
      watching.started(job);
    }
    try {
      if (!engine.silenced) {
        JSFunction.call(JSArguments.createZeroArg(Undefined.instance, job));
      }
    } finally {
      if (watching != null) {
        watching.ended();
      }
    }
  }

  @Override
  public void watch(@Nullable Watcher next) {
    watcher = next;
  }
}
