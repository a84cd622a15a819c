package dev.gyre.node.binding;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Immediate;
import dev.gyre.loop.Timeout;
import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.NodeError;
import dev.gyre.node.engine.SourceLocation;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.time.Duration;

/** Timers, immediates, ticks and microtasks: all of their order is the loop's. */
public final class SchedulingBinding implements Binding {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final NodeInstance node;
  private final EventLoop loop;
  private final int maxTickDepth;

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

    exports.function("setTimeout", args -> loop.setTimeout(delay(args), args.callback(0, 2)));
    exports.function("setInterval", args -> loop.setInterval(delay(args), args.callback(0, 2)));
    exports.action("refreshTimer", args -> timer(args).refresh());
    exports.action("cancelTimer", args -> timer(args).cancel());
    exports.action("refTimer", args -> timer(args).ref());
    exports.action("unrefTimer", args -> timer(args).unref());

    exports.function("setImmediate", args -> loop.setImmediate(args.callback(0, 1)));
    exports.action("cancelImmediate", args -> immediate(args).cancel());
    exports.action("refImmediate", args -> immediate(args).ref());
    exports.action("unrefImmediate", args -> immediate(args).unref());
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

  private static Duration delay(Args args) {
    return Duration.ofNanos((long) (args.number(1) * NANOS_PER_MILLI));
  }

  private static Timeout timer(Args args) {
    return args.handle(0, Timeout.class);
  }

  private static Immediate immediate(Args args) {
    return args.handle(0, Immediate.class);
  }
}
