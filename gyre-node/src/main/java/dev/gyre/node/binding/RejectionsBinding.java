package dev.gyre.node.binding;

import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.spi.Rejections;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.util.Map;

/**
 * Lets the loop's {@link Rejections} decide when a script's are reported. Each goes by a number.
 */
public final class RejectionsBinding implements Binding {
  private record Relay(JsFunction onUnhandled, JsFunction onHandledLate)
      implements Rejections.Listener<Long, Long> {
    @Override
    public void unhandled(Long promise, Long reason) {
      onUnhandled.call(promise);
    }

    @Override
    public void handledLate(Long promise) {
      onHandledLate.call(promise);
    }
  }

  private final NodeInstance node;

  public RejectionsBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("open", args -> open(new Relay(args.listener(0), args.listener(1))));
  }

  private Map<String, Object> open(Relay relay) {
    Rejections<Long, Long> rejections =
        new Rejections<>(node.control()::queueRejectionReport, relay);
    Exports exports = new Exports();
    exports.action("rejected", args -> rejections.rejected(args.int64(0), args.int64(0)));
    exports.action("handled", args -> rejections.handled(args.int64(0)));
    return exports.members();
  }
}
