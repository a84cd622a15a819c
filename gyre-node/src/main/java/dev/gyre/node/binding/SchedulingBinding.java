package dev.gyre.node.binding;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.engine.SourceLocation;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import org.jspecify.annotations.Nullable;

/** Timers, immediates, ticks and microtasks: all of their order is the loop's. */
public final class SchedulingBinding implements Binding {
  private final NodeInstance node;
  private final EventLoop loop;
  private final int maxTickDepth;
  private @Nullable JsFunction tickBatch;

  public SchedulingBinding(NodeInstance node) {
    this.node = node;
    this.loop = node.loop();
    this.maxTickDepth = node.options().maxTickDepth();
  }

  @Override
  public void define(Exports exports) {
    exports.action("nextTick", this::nextTick);
    exports.action("queueMicrotask", args -> loop.queueMicrotask(args.callback(0)));
    exports.action("runMicrotasks", args -> node.control().runMicrotasks());

    exports.action("setTickBatch", args -> tickBatch = args.listener(0));
    exports.function("startTickBatch", args -> startTickBatch());
    exports.action("resumeTickBatch", args -> loop.nextTick(requireNonNull(tickBatch)));
    exports.action("setImmediate", args -> loop.setImmediate(args.callback(0)));
    exports.function(
        "openTimers", args -> new TimerTable(loop, args.listener(0)).exports().members());
    exports.function(
        "openImmediates", args -> new ImmediateTable(loop, args.listener(0)).exports().members());
  }

  /** Returns false if the loop must see each tick by itself. */
  private boolean startTickBatch() {
    if (maxTickDepth > 0 || node.control().isFollowingJobs()) {
      return false;
    }
    loop.nextTick(requireNonNull(tickBatch));
    return true;
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("runMicrotasks");
  }

  private void nextTick(Args args) {
    if (maxTickDepth > 0 && node.control().tickDepth() >= maxTickDepth) {
      SourceLocation caller = node.engine().caller();
      throw new NodeError(
          NodeError.Type.RANGE_ERROR,
          "ERR_MAX_TICK_DEPTH",
          "process.nextTick()%s would nest ticks deeper than --max-tick-depth %d, starving the loop. Use setImmediate() to let it turn."
              .formatted(
                  caller == null ? "" : " at " + caller.file() + ":" + caller.line(),
                  maxTickDepth));
    }
    loop.nextTick(args.callback(0));
  }
}
