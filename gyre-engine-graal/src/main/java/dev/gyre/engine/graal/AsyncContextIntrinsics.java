package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.engine.Exports;

/** {@link dev.gyre.engine.Intrinsics#ASYNC_CONTEXT}. */
final class AsyncContextIntrinsics {
  private final Symbol key = Symbol.create(Strings.constant("context"));
  private final GraalEngine engine;

  AsyncContextIntrinsics(GraalEngine engine) {
    this.engine = engine;
  }

  void define(Exports exports) {
    exports.function(
        "get", args -> engine.agent.getAsyncContextMapping().getOrDefault(key, Undefined.instance));
    exports.action(
        "set",
        args ->
            engine.agent.asyncContextSwap(AsyncContext.empty().withMapping(key, args.value(0))));
  }
}
