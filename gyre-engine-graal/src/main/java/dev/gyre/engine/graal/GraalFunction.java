package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSInterruptedExecutionException;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.engine.Args;
import dev.gyre.engine.JsFunction;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The crossing from Java to JavaScript. */
final class GraalFunction implements JsFunction {
  private static final Object[] NO_ARGUMENTS = {};

  private final GraalEngine engine;
  final Object function;

  /** Null for a plain function, which runs in its caller's context and has no end. */
  private final @Nullable AsyncContext asyncContext;

  private final boolean runsOnce;
  private List<ByteBuffer> pins = List.of();
  private long chargedBytes;
  private boolean released;

  private GraalFunction(
      GraalEngine engine, Object function, @Nullable AsyncContext asyncContext, boolean runsOnce) {
    this.engine = engine;
    this.function = function;
    this.asyncContext = asyncContext;
    this.runsOnce = runsOnce;
  }

  static GraalFunction plain(GraalEngine engine, Object function) {
    return new GraalFunction(engine, function, null, /* runsOnce= */ false);
  }

  static GraalFunction inCurrentContext(GraalEngine engine, Object function, boolean runsOnce) {
    engine.liveHandles++;
    return new GraalFunction(engine, function, engine.agent.getAsyncContextMapping(), runsOnce);
  }

  /** Java's collector keeps the memory, so a pin is only noted. */
  void pin(ByteBuffer bytes) {
    if (pins.isEmpty()) {
      pins = new ArrayList<>(2);
    }
    pins.add(bytes);
    engine.liveHandles++;
  }

  /** Until it ends, if it has not. */
  void charge(long bytes) {
    if (!released) {
      engine.ledger.charge(bytes);
      chargedBytes = bytes;
      engine.waiting.add(this);
    }
  }

  void forEachHeld(Consumer<@Nullable Object> action) {
    action.accept(function);
    action.accept(asyncContext);
    action.accept(pins);
  }

  @Override
  public void release() {
    if (asyncContext != null && !released) {
      released = true;
      engine.liveHandles -= 1 + pins.size();
      pins = List.of();
      if (chargedBytes > 0) {
        engine.ledger.refund(chargedBytes);
        engine.waiting.remove(this);
      }
    }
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
    if (engine.silenced || released) {
      return Undefined.instance;
    }
    if (asyncContext == null) {
      return invokeHere(arguments);
    }
    if (runsOnce) {
      release();
    }
    AsyncContext outer = engine.agent.asyncContextSwap(asyncContext);
    Object result = invokeHere(arguments);
    engine.agent.asyncContextSwap(outer);
    return result;
  }

  private Object invokeHere(@Nullable Object[] arguments) {
    Object[] frame = JSArguments.createInitial(Undefined.instance, function, arguments.length);
    for (int i = 0; i < arguments.length; i++) {
      JSArguments.setUserArgument(frame, i, engine.conversions.toJs(arguments[i]));
    }
    try {
      return function instanceof JSFunctionObject
          ? JSFunction.call(frame)
          : JSRuntime.call(function, Undefined.instance, JSArguments.extractUserArguments(frame));
    } catch (JSInterruptedExecutionException nudge) {
      throw engine.interruptions.strikeInPlaceOf(nudge);
    }
  }
}
