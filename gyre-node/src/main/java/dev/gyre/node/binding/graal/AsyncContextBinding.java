package dev.gyre.node.binding.graal;

import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsFunction;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;

/** The one value that follows a chain of promises and callbacks, and the promise hook. */
public final class AsyncContextBinding implements Binding {
  private final Symbol key = Symbol.create(Strings.constant("context"));
  private final GraalEngine engine;

  public AsyncContextBinding(NodeInstance node) {
    engine = (GraalEngine) node.engine();
  }

  @Override
  public void define(Exports exports) {
    exports.function(
        "get", args -> engine.agent.getAsyncContextMapping().getOrDefault(key, Undefined.instance));
    exports.action(
        "set",
        args ->
            engine.agent.asyncContextSwap(AsyncContext.empty().withMapping(key, args.value(0))));
    exports.action("onPromiseEvent", args -> onPromiseEvent(args.function(0)));
  }

  /** The event is 0 for made, 1 for resolved, 2 before a reaction and 3 after it. */
  private void onPromiseEvent(JsFunction listener) {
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
