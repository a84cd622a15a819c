package dev.gyre.engine.graal;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.engine.Args;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Ledger;
import dev.gyre.engine.NodeError;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads GraalJS's values as Java's. */
final class GraalArgs implements Args {
  private final GraalEngine engine;
  private final Object[] values;
  private final int first;
  private @Nullable List<GraalFunction> taken;

  /** The arguments that these came from, if they are an array's elements. */
  private GraalArgs call = this;

  private long readBytes;

  GraalArgs(GraalEngine engine, Object[] values, int first) {
    this.engine = engine;
    this.values = values;
    this.first = first;
  }

  /** The {@code this} of a call from JavaScript. */
  Object receiver() {
    return JSArguments.getThisObject(values);
  }

  @Override
  public int count() {
    return values.length - first;
  }

  @Override
  public Object value(int index) {
    return index < count() ? values[first + index] : Undefined.instance;
  }

  @Override
  public boolean isNullish(int index) {
    return JSRuntime.isNullOrUndefined(value(index));
  }

  @Override
  public boolean isString(int index) {
    return value(index) instanceof TruffleString;
  }

  @Override
  public boolean bool(int index) {
    return value(index) instanceof Boolean flag ? flag : JSRuntime.toBoolean(value(index));
  }

  @Override
  public int int32(int index) {
    return value(index) instanceof Integer small ? small : JSRuntime.toInt32(number(index));
  }

  @Override
  public long int64(int index) {
    return value(index) instanceof BigInt big ? big.longValue() : (long) number(index);
  }

  @Override
  public double number(int index) {
    if (value(index) instanceof Number number) {
      return number.doubleValue();
    }
    throw wrongType(index, "a number");
  }

  @Override
  public String string(int index) {
    if (value(index) instanceof TruffleString text) {
      String read = text.toJavaStringUncached();
      call.readBytes += read.length();
      return read;
    }
    throw wrongType(index, "a string");
  }

  @Override
  public ByteBuffer bytes(int index) {
    ByteBuffer bytes = window(index);
    call.readBytes += bytes.remaining();
    return bytes;
  }

  private ByteBuffer window(int index) {
    Object value = value(index);
    if (value instanceof JSTypedArrayObject array) {
      return window(array, array.getArrayBuffer().isDetached() ? 0 : array.getByteLength());
    } else if (value instanceof JSDataViewObject view) {
      return window(view, view.getArrayBuffer().isDetached() ? 0 : view.getByteLength());
    } else if (value instanceof JSArrayBufferObject buffer) {
      return window(buffer, 0, buffer.isDetached() ? 0 : buffer.getByteLength());
    }
    throw wrongType(index, "an ArrayBuffer or a view on one");
  }

  private static ByteBuffer window(JSArrayBufferViewBase view, int length) {
    return window(view.getArrayBuffer(), view.getByteOffset(), length);
  }

  private static ByteBuffer window(JSArrayBufferObject buffer, int offset, int length) {
    if (length == 0) {
      return ByteBuffer.allocate(0);
    }
    ByteBuffer whole =
        buffer instanceof JSArrayBufferObject.Heap heap
            ? ByteBuffer.wrap(heap.getByteArray())
            : JSArrayBufferObject.getDirectByteBuffer(buffer);
    return whole.slice(offset, length).order(ByteOrder.BIG_ENDIAN);
  }

  @Override
  public Args array(int index) {
    if (!(value(index) instanceof JSArrayObject array)) {
      throw wrongType(index, "an array");
    }
    long length = array.getArrayType().length(array);
    engine.ledger.require(length * Long.BYTES); // A sparse array costs GraalJS nothing.
    Object[] elements = new Object[Math.toIntExact(length)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = JSObject.get(array, i);
    }
    GraalArgs read = new GraalArgs(engine, elements, 0);
    read.call = call;
    return read;
  }

  @Override
  public List<String> strings(int index) {
    Args elements = array(index);
    List<String> strings = new ArrayList<>(elements.count());
    for (int i = 0; i < elements.count(); i++) {
      strings.add(elements.string(i));
    }
    return strings;
  }

  @Override
  public ByteBuffer pin(int index, JsFunction callback) {
    ByteBuffer bytes = window(index);
    ((GraalFunction) callback).pin(bytes);
    call.readBytes -= bytes.remaining(); // It is weighed as the callback's.
    return bytes;
  }

  @Override
  public JsFunction function(int index) {
    return GraalFunction.plain(engine, callable(index));
  }

  @Override
  public JsFunction callback(int index) {
    return take(GraalFunction.inCurrentContext(engine, callable(index), /* runsOnce= */ true));
  }

  @Override
  public JsFunction listener(int index) {
    return take(GraalFunction.inCurrentContext(engine, callable(index), /* runsOnce= */ false));
  }

  private JsFunction take(GraalFunction function) {
    if (taken == null) {
      taken = new ArrayList<>(2);
    }
    taken.add(function);
    return function;
  }

  /** Charges a call's callbacks. Returns what it read, unless one of them answers for that. */
  long settle() {
    if (!engine.ledger.isLimited()) {
      return 0;
    }
    long unclaimed = Math.max(readBytes, 0);
    if (taken != null) {
      for (GraalFunction callback : taken) {
        callback.charge(Ledger.ITEM_BYTES + unclaimed);
        unclaimed = 0;
      }
    }
    return unclaimed;
  }

  void releaseTaken() {
    if (taken != null) {
      taken.forEach(JsFunction::release);
    }
  }

  private Object callable(int index) {
    if (!JSRuntime.isCallable(value(index))) {
      throw wrongType(index, "a function");
    }
    return value(index);
  }

  @Override
  public <T> T handle(int index, Class<T> type) {
    if (value(index) instanceof OpaqueHandle handle && type.isInstance(handle.content)) {
      return type.cast(handle.content);
    }
    throw wrongType(index, "a " + type.getSimpleName() + " handle");
  }

  private static NodeError wrongType(int index, String expected) {
    return new NodeError(
        NodeError.Type.TYPE_ERROR,
        "ERR_INVALID_ARG_TYPE",
        "Argument " + index + " must be " + expected);
  }
}
