package dev.gyre.engine.v8;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Ledger;
import dev.gyre.engine.NodeError;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values from V8, which {@link Slots} has read. */
final class V8Args implements Args {
  private static final double TWO_TO_THE_32 = 0x1p32;

  private final V8Engine engine;
  private final Object[] values;
  private @Nullable V8Function lastTaken;

  /** The arguments that these came from, if they are an array's elements. */
  private V8Args call = this;

  private long readBytes;

  V8Args(V8Engine engine, Object[] values) {
    this.engine = engine;
    this.values = values;
  }

  private Object at(int index) {
    return index < values.length ? values[index] : Slots.UNDEFINED;
  }

  @Override
  public int count() {
    return values.length;
  }

  @Override
  public Object value(int index) {
    return at(index) instanceof Reference value ? engine.keptValues.keep(value) : at(index);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Both are sentinels.
  public boolean isNullish(int index) {
    return at(index) == Slots.UNDEFINED || at(index) == Engine.NULL;
  }

  @Override
  public boolean isString(int index) {
    return at(index) instanceof String;
  }

  @Override
  @SuppressWarnings("IfChainToSwitch") // Linking a switch on types costs start-up time.
  public boolean bool(int index) {
    Object value = at(index);
    if (value instanceof Boolean flag) {
      return flag;
    } else if (value instanceof Number number) {
      return Math.abs(number.doubleValue()) > 0;
    } else if (value instanceof String text) {
      return !text.isEmpty();
    } else if (value instanceof Reference big && big.tag == Border.BIG_INT) {
      return big.length > 0;
    }
    return !isNullish(index);
  }

  @Override
  public int int32(int index) {
    return at(index) instanceof Integer small
        ? small
        : (int) (long) (number(index) % TWO_TO_THE_32);
  }

  @Override
  public long int64(int index) {
    return at(index) instanceof Reference big && big.tag == Border.BIG_INT
        ? big.bits
        : (long) number(index);
  }

  @Override
  public double number(int index) {
    if (at(index) instanceof Number number) {
      return number.doubleValue();
    }
    throw wrongType(index, "a number");
  }

  @Override
  public String string(int index) {
    if (at(index) instanceof String text) {
      call.readBytes += text.length();
      return text;
    }
    throw wrongType(index, "a string");
  }

  @Override
  public ByteBuffer bytes(int index) {
    ByteBuffer bytes = bytesOf(engine, buffer(index));
    call.readBytes += bytes.remaining();
    return bytes;
  }

  static ByteBuffer bytesOf(V8Engine engine, Reference buffer) {
    engine.slots.refresh(buffer);
    if (buffer.length > Integer.MAX_VALUE - 8) {
      throw new NodeError(
          NodeError.Type.RANGE_ERROR,
          "ERR_OUT_OF_RANGE",
          "Gyre takes at most 2 GiB of a buffer at once. Pass parts of it with subarray().");
    }
    return Library.view(buffer.bits, buffer.length);
  }

  @Override
  public ByteBuffer pin(int index, JsFunction callback) {
    Reference buffer = buffer(index);
    ByteBuffer bytes = ((V8Function) callback).pin(buffer);
    // Memory that is used in place is still V8's to count. A resizable buffer is copied twice.
    call.readBytes += (buffer.tag == Border.RESIZABLE_BYTES ? 2L : -1L) * bytes.remaining();
    return bytes;
  }

  Reference buffer(int index) {
    if (at(index) instanceof Reference buffer && buffer.isBytes()) {
      return buffer;
    }
    throw wrongType(index, "an ArrayBuffer or a view on one");
  }

  @Override
  public Args array(int index) {
    Reference array = reference(index, Border.ARRAY, "an array");
    try {
      V8Args elements = engine.slots.elements(array.ref);
      elements.call = call;
      return elements;
    } finally {
      java.lang.ref.Reference.reachabilityFence(array);
    }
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
  public JsFunction function(int index) {
    return new V8Function(engine, engine.keptValues.keepForGood(callable(index)));
  }

  @Override
  public JsFunction callback(int index) {
    lastTaken = new V8Function(engine, callable(index), /* runsOnce= */ true, lastTaken);
    return lastTaken;
  }

  @Override
  public JsFunction listener(int index) {
    lastTaken = new V8Function(engine, callable(index), /* runsOnce= */ false, lastTaken);
    return lastTaken;
  }

  /** Charges a call's callbacks. Returns what it read, unless one of them answers for that. */
  long settle() {
    if (!engine.ledger.isLimited()) {
      return 0;
    }
    long unclaimed = Math.max(readBytes, 0);
    engine.ledger.note(unclaimed);
    for (V8Function taken = lastTaken; taken != null; taken = taken.takenBefore) {
      taken.charge(Ledger.ITEM_BYTES + unclaimed);
      unclaimed = 0;
    }
    return unclaimed;
  }

  void releaseTaken() {
    for (V8Function taken = lastTaken; taken != null; taken = taken.takenBefore) {
      taken.release();
    }
  }

  private Reference callable(int index) {
    return reference(index, Border.FUNCTION, "a function");
  }

  private Reference reference(int index, int tag, String expected) {
    if (at(index) instanceof Reference value && value.tag == tag) {
      return value;
    }
    throw wrongType(index, expected);
  }

  @Override
  public <T> T handle(int index, Class<T> type) {
    if (at(index) instanceof JavaObjects.Opaque handle && type.isInstance(handle.content())) {
      return type.cast(handle.content());
    }
    throw wrongType(index, "a " + type.getSimpleName() + " handle");
  }

  static NodeError wrongType(int index, String expected) {
    return new NodeError(
        NodeError.Type.TYPE_ERROR,
        "ERR_INVALID_ARG_TYPE",
        "Argument " + index + " must be " + expected);
  }
}
