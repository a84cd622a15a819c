package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.PromiseRejectionTracker;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import org.jspecify.annotations.Nullable;

/** {@link dev.gyre.engine.Intrinsics#PROMISES}. */
final class PromiseIntrinsics {
  private record Tracker(JsFunction listener) implements PromiseRejectionTracker {
    @Override
    public void promiseRejected(JSDynamicObject promise, Object reason) {
      listener.call(0, promise, reason);
    }

    @Override
    public void promiseRejectionHandled(JSDynamicObject promise) {
      listener.call(1, promise);
    }

    @Override
    public void promiseRejectedAfterResolved(JSDynamicObject promise, Object value) {
      listener.call(2, promise, value);
    }

    @Override
    public void promiseResolvedAfterResolved(JSDynamicObject promise, Object value) {
      listener.call(3, promise, value);
    }
  }

  private final GraalEngine engine;

  PromiseIntrinsics(GraalEngine engine) {
    this.engine = engine;
  }

  void define(Exports exports) {
    exports.action(
        "onRejection",
        args ->
            engine.context.setPromiseRejectionTracker(engine.agent, new Tracker(args.function(0))));
    exports.action("onEvent", args -> onEvent(args.isNullish(0) ? null : args.function(0)));
  }

  private void onEvent(@Nullable JsFunction listener) {
    engine.onPromiseEvent = listener;
    engine.context.setPromiseHook(
        (event, promise, parent) -> {
          JsFunction currentListener = GraalEngine.current().onPromiseEvent;
          if (currentListener != null) {
            currentListener.call(event, promise, parent);
          }
        });
  }
}
