package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.engine.Engine;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.NodeError;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes Java's values for C++ to read, by the rules in {@link NativeFunction}. */
@SuppressWarnings("IfChainToSwitch") // Linking a switch on types costs start-up time.
final class Wire {
  private static final int USUAL_BYTES = 128 << 10;
  private static final int MOST_IDLE_BYTES = 4 << 20;

  private final V8Engine engine;
  private ByteBuffer out;

  /** Java's collector may run while C++ reads, and must not take what the wire names. */
  private final List<Object> named = new ArrayList<>();

  Wire(V8Engine engine) {
    this.engine = engine;
    out = reserve(USUAL_BYTES);
  }

  /** What was written before must have been read by now. */
  Wire start() {
    if (out.capacity() > MOST_IDLE_BYTES) {
      out = reserve(USUAL_BYTES);
    }
    out.clear();
    named.clear();
    return this;
  }

  void put(@Nullable Object value) {
    ensure(16);
    if (value == null) {
      out.putInt(Border.UNDEFINED);
    } else if (value instanceof Integer small) {
      out.putInt(Border.INT).putInt(small);
    } else if (value instanceof String text) {
      putText(text);
    } else if (value instanceof Boolean flag) {
      out.putInt(flag ? Border.TRUE : Border.FALSE);
    } else if (value instanceof Double number) {
      out.putInt(Border.DOUBLE).putDouble(number);
    } else if (value instanceof ByteBuffer lent) {
      putBytes(Border.BYTES, lent.remaining(), lent);
    } else if (value instanceof byte[] bytes) {
      putBytes(Border.BYTES, bytes.length, ByteBuffer.wrap(bytes));
    } else if (value instanceof List<?> list) {
      out.putInt(Border.ARRAY).putInt(list.size());
      for (Object element : list) {
        put(element);
      }
    } else if (value instanceof Map<?, ?> members) {
      out.putInt(Border.OBJECT);
      putMembers(members);
    } else {
      putRare(value);
    }
  }

  /** If it is a handle, it answers for what its call has read. */
  void putResult(Object value, long readBytes) {
    put(value);
    if (readBytes > 0 && out.getInt(0) == Border.HANDLE) {
      engine.javaObjects.burden(out.getInt(Integer.BYTES), readBytes);
    }
  }

  private void putRare(Object value) {
    if (value instanceof Reference kept) {
      if (kept.isReleased) {
        throw new IllegalStateException("A script's value was used after its scope");
      }
      named.add(kept);
      out.putInt(Border.KEPT).putInt(kept.ref);
    } else if (value instanceof NativeFunction function) {
      out.putInt(Border.FUNCTION).putInt(engine.javaObjects.add(function));
    } else if (value instanceof V8Function function) {
      put(function.value());
    } else if (value instanceof BigInteger big) {
      putBigInt(big);
    } else if (value instanceof Number number) {
      out.putInt(Border.DOUBLE).putDouble(number.doubleValue());
    } else if (value instanceof Enum<?> constant) {
      putText(constant.name());
    } else if (value instanceof Throwable exception) {
      putError(exception);
    } else if (value instanceof Memory.Adopted memory) {
      named.add(memory);
      out.putInt(Border.MEMORY).putLong(memory.address());
    } else if (Engine.NULL.equals(value)) {
      out.putInt(Border.NULL);
    } else if (Slots.UNDEFINED.equals(value)) {
      out.putInt(Border.UNDEFINED);
    } else {
      Object content = value instanceof JavaObjects.Opaque handle ? handle.content() : value;
      out.putInt(Border.HANDLE).putInt(engine.javaObjects.add(content));
    }
  }

  private void putText(String text) {
    // A string cannot be asked whether it is Latin-1, but then these are two copies and a
    // comparison.
    byte[] latin1 = text.getBytes(ISO_8859_1);
    if (new String(latin1, ISO_8859_1).equals(text)) {
      ensure(16L + latin1.length);
      out.putInt(Border.LATIN1).putInt(latin1.length).put(latin1);
      skip(0);
    } else {
      ensure(16 + 2L * text.length());
      out.putInt(Border.UTF16).putInt(text.length()).asCharBuffer().put(text.toCharArray());
      skip(2 * text.length());
    }
  }

  private void putBytes(int tag, int length, ByteBuffer bytes) {
    ensure(16L + length);
    out.putInt(tag).putInt(length).put(out.position(), bytes, bytes.position(), length);
    skip(length);
  }

  private void putBigInt(BigInteger big) {
    BigInteger magnitude = big.abs();
    int words = (magnitude.bitLength() + Long.SIZE - 1) / Long.SIZE;
    ensure(16 + 8L * words);
    out.putInt(Border.BIG_INT).putInt(big.signum() < 0 ? 1 : 0).putInt(words);
    for (int i = 0; i < words; i++) {
      out.putLong(magnitude.shiftRight(Long.SIZE * i).longValue());
    }
  }

  @SuppressWarnings("EnumOrdinal") // wire.cc has the same order.
  private void putError(Throwable exception) {
    if (exception instanceof ScriptException thrown) {
      put(thrown.value);
      return;
    }
    NodeError error =
        exception instanceof StackOverflowError
            ? new NodeError(NodeError.Type.RANGE_ERROR, "Maximum call stack size exceeded")
            : engine.host.toError(exception);
    out.putInt(Border.ERROR).putInt(error.type().ordinal());
    putText(String.valueOf(error.getMessage()));
    ensure(16);
    putMembers(error.properties());
  }

  private void putMembers(Map<?, ?> members) {
    // Counted as they are written, since another thread may be changing the map.
    int countAt = out.position();
    int count = 0;
    out.putInt(0);
    for (Map.Entry<?, ?> member : members.entrySet()) {
      putText(String.valueOf(member.getKey()));
      put(member.getValue());
      count++;
    }
    out.putInt(countAt, count);
  }

  /** Passes over bytes that were written, and the padding to a multiple of four. */
  private void skip(int bytes) {
    out.position((out.position() + bytes + 3) & ~3);
  }

  private void ensure(long bytes) {
    if (bytes > out.remaining()) {
      int written = out.position();
      long needed = written + bytes;
      if (needed > Integer.MAX_VALUE - 8) {
        throw new NodeError(
            NodeError.Type.RANGE_ERROR, "ERR_OUT_OF_RANGE", "Java cannot pass over 2 GiB at once");
      }
      long roomy = Math.clamp(2L * out.capacity(), needed, Integer.MAX_VALUE - 8);
      out = reserve((int) roomy).position(written);
    }
  }

  private ByteBuffer reserve(int bytes) {
    long address = Request.RESERVE_WIRE.send(engine.world, bytes);
    if (address == 0) {
      throw new OutOfMemoryError("There is no room to pass " + bytes + " bytes to JavaScript");
    }
    return Library.view(address, bytes).order(ByteOrder.nativeOrder());
  }
}
