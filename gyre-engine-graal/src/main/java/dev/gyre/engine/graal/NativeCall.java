package dev.gyre.engine.graal;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.gyre.engine.NativeFunction;

/**
 * The crossing from JavaScript to Java. One serves every such function, which carries what to call
 * in the slot where an arrow function carries its {@code this}.
 */
final class NativeCall extends JavaScriptRootNode {
  private record Callee(GraalEngine engine, NativeFunction function) {}

  NativeCall(JSContext context) {
    super(context.getLanguage(), null, null);
  }

  static JSFunctionObject toJs(GraalEngine engine, NativeFunction function) {
    return JSFunction.createLexicalThis(
        engine.realm,
        engine.sharedCode.nativeCall,
        JSFrameUtil.NULL_MATERIALIZED_FRAME,
        new Callee(engine, function));
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return call(frame.getArguments());
  }

  @SuppressWarnings("ReferenceEquality") // Tells a new handle from one that is handed back.
  @TruffleBoundary(transferToInterpreterOnException = false)
  private static Object call(Object[] frame) {
    Callee callee =
        (Callee) JSFunction.getLexicalThis((JSFunctionObject) JSArguments.getFunctionObject(frame));
    GraalEngine engine = callee.engine();
    GraalArgs args = new GraalArgs(engine, frame, JSArguments.RUNTIME_ARGUMENT_COUNT);
    try {
      Object result = callee.function().call(args);
      long readBytes = args.settle();
      Object value = engine.conversions.toJs(result);
      if (readBytes > 0 && value != result && value instanceof OpaqueHandle handle) {
        handle.burdenBytes = readBytes;
      }
      return value;
    } catch (AbstractTruffleException thrownByScript) {
      args.releaseTaken();
      throw thrownByScript;
    } catch (RuntimeException thrownByBinding) {
      args.releaseTaken();
      throw JSRuntime.getException(engine.conversions.toJs(thrownByBinding));
    }
  }
}
