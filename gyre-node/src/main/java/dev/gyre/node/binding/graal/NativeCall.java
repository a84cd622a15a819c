package dev.gyre.node.binding.graal;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import dev.gyre.node.engine.NativeFunction;

/** The crossing from JavaScript to Java. */
final class NativeCall extends JavaScriptRootNode {
  private final GraalEngine engine;
  private final NativeFunction function;

  NativeCall(GraalEngine engine, NativeFunction function) {
    super(engine.context.getLanguage(), null, null);
    this.engine = engine;
    this.function = function;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return call(frame.getArguments());
  }

  @TruffleBoundary(transferToInterpreterOnException = false)
  private Object call(Object[] frame) {
    try {
      return engine.conversions.toJs(
          function.call(new GraalArgs(engine, frame, JSArguments.RUNTIME_ARGUMENT_COUNT)));
    } catch (AbstractTruffleException thrownByScript) {
      throw thrownByScript;
    } catch (RuntimeException thrownByBinding) {
      throw JSRuntime.getException(engine.conversions.toJs(thrownByBinding));
    }
  }
}
