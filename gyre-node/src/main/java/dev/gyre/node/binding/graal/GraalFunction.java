package dev.gyre.node.binding.graal;

import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.JsFunction;
import org.jspecify.annotations.Nullable;

/** The crossing from Java to JavaScript. */
final class GraalFunction implements JsFunction {
  private static final Object[] NO_ARGUMENTS = {};

  private final GraalEngine engine;
  final Object function;
  private final Object receiver;
  private final @Nullable AsyncContext asyncContext;

  GraalFunction(
      GraalEngine engine, Object function, Object receiver, @Nullable AsyncContext asyncContext) {
    this.engine = engine;
    this.function = function;
    this.receiver = receiver;
    this.asyncContext = asyncContext;
  }

  @Override
  public void run() {
    invoke(NO_ARGUMENTS);
  }

  @Override
  public void call(@Nullable Object... arguments) {
    invoke(arguments);
  }

  @Override
  public Args evaluate(@Nullable Object... arguments) {
    return new GraalArgs(engine, new Object[] {invoke(arguments)}, 0);
  }

  private Object invoke(@Nullable Object[] arguments) {
    if (engine.silenced) {
      return Undefined.instance;
    }
    if (asyncContext == null) {
      return invokeHere(arguments);
    }
    AsyncContext outer = engine.agent.asyncContextSwap(asyncContext);
    try {
      return invokeHere(arguments);
    } finally {
      engine.agent.asyncContextSwap(outer);
    }
  }

  private Object invokeHere(@Nullable Object[] arguments) {
    Object[] frame = JSArguments.createInitial(receiver, function, arguments.length);
    for (int i = 0; i < arguments.length; i++) {
      JSArguments.setUserArgument(frame, i, engine.conversions.toJs(arguments[i]));
    }
    return function instanceof JSFunctionObject
        ? JSFunction.call(frame)
        : JSRuntime.call(function, receiver, JSArguments.extractUserArguments(frame));
  }
}
