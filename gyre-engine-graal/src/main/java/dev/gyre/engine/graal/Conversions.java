package dev.gyre.engine.graal;

import com.oracle.truffle.api.TruffleStackTrace;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Engine;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.NodeError;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes GraalJS's values from Java's, by the rules in {@link NativeFunction}. */
final class Conversions {
  private final GraalEngine engine;

  Conversions(GraalEngine engine) {
    this.engine = engine;
  }

  Object toJs(@Nullable Object value) {
    if (value == null) {
      return Undefined.instance;
    } else if (value instanceof Integer
        || value instanceof Boolean
        || value instanceof Double
        || value instanceof TruffleString
        || value instanceof JSDynamicObject) {
      return value;
    } else if (value instanceof String text) {
      return Strings.fromJavaString(text);
    } else if (value instanceof byte[] bytes) {
      return JSArrayBuffer.createArrayBuffer(engine.context, engine.realm, bytes);
    } else if (value instanceof Throwable exception) {
      return toError(exception);
    } else if (value instanceof TruffleObject) {
      return value;
    } else if (value instanceof BigInteger big) {
      return BigInt.fromBigInteger(big);
    } else if (value instanceof Number number) {
      return JSRuntime.doubleToNarrowestNumber(number.doubleValue());
    }
    return toObject(value);
  }

  private Object toObject(Object value) {
    if (value instanceof List<?> list) {
      Object[] elements = new Object[list.size()];
      int next = 0;
      for (Object element : list) {
        elements[next++] = toJs(element);
      }
      return JSArray.createZeroBasedObjectArray(engine.context, engine.realm, elements);
    } else if (value instanceof Map<?, ?> map) {
      JSDynamicObject object = JSOrdinary.create(engine.context, engine.realm);
      map.forEach((key, member) -> put(object, String.valueOf(key), member));
      return object;
    } else if (value instanceof ByteBuffer lent) {
      return toJs(Bytes.readAll(lent.duplicate()));
    } else if (value instanceof GraalFunction function) {
      return function.function;
    } else if (value instanceof NativeFunction function) {
      return NativeCall.toJs(engine, function);
    } else if (value instanceof Enum<?> constant) {
      return toJs(constant.name());
    }
    return Engine.NULL.equals(value) ? Null.instance : new OpaqueHandle(value);
  }

  private Object toError(Throwable exception) {
    if (exception instanceof GraalJSException thrown) {
      TruffleStackTrace.fillIn(
          thrown); // Now, or it would gain the frames of whoever first reads it.
      return thrown.getErrorObject();
    } else if (exception instanceof StackOverflowError) {
      return Errors.createRangeErrorStackOverflow().getErrorObject();
    }
    NodeError error = engine.host.toError(exception);
    JSErrorType type =
        switch (error.type()) {
          case ERROR -> JSErrorType.Error;
          case TYPE_ERROR -> JSErrorType.TypeError;
          case RANGE_ERROR -> JSErrorType.RangeError;
          case SYNTAX_ERROR -> JSErrorType.SyntaxError;
        };
    JSDynamicObject object = JSError.create(type, engine.realm, toJs(error.getMessage()));
    error.properties().forEach((name, property) -> put(object, name, property));
    return object;
  }

  private void put(JSDynamicObject object, String name, @Nullable Object value) {
    JSRuntime.createDataProperty(object, Strings.fromJavaString(name), toJs(value));
  }
}
