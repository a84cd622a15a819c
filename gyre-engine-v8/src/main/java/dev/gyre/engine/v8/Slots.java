package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.engine.Engine;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the values that C++ has just described. They must be read before V8 runs again. */
final class Slots {
  /** Stands for {@code undefined} where Java allows no null. */
  static final Object UNDEFINED = new Object();

  private static final int DEAD_HANDLES_AT = Border.SLOT_COUNT * Border.SLOT_BYTES;

  private final V8Engine engine;
  private final ByteBuffer memory;
  private long textBytes;

  Slots(V8Engine engine) {
    this.engine = engine;
    memory =
        Library.view(engine.world, DEAD_HANDLES_AT + Border.SLOT_COUNT * Integer.BYTES)
            .order(ByteOrder.nativeOrder());
  }

  V8Args read(int count) {
    textBytes = 0;
    Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = value(i);
    }
    return new V8Args(engine, values);
  }

  V8Args elements(int ref) {
    Object[] values = null;
    int from = 0;
    textBytes = 0;
    do {
      long length = Request.ELEMENTS.send(engine.world, ref, from, 0);
      engine.epoch++;
      if (length < 0 || (values != null && length != values.length)) {
        throw V8Args.wrongType(0, "an array that holds still");
      }
      if (values == null) {
        engine.ledger.require(length * Long.BYTES); // A sparse array costs V8 nothing.
        values = new Object[Math.toIntExact(length)];
      }
      for (int i = 0; i < Border.SLOT_COUNT && from < values.length; i++) {
        values[from++] = value(i);
      }
    } while (from < values.length);
    return new V8Args(engine, values);
  }

  /** The elements of an array that was kept only to be read. */
  V8Args takeArray(int ref) {
    try {
      return elements(ref);
    } finally {
      Request.RELEASE.send(engine.world, ref);
    }
  }

  /** Finds a buffer's bytes again, if a script may have moved them. */
  void refresh(Reference buffer) {
    if (buffer.epoch != engine.epoch) {
      Request.DESCRIBE.send(engine.world, buffer.ref);
      locate(buffer, 0);
    }
  }

  int deadHandle(int index) {
    return memory.getInt(DEAD_HANDLES_AT + index * Integer.BYTES);
  }

  private int ref(int slot) {
    return memory.getInt(slot * Border.SLOT_BYTES + 4);
  }

  private Object value(int slot) {
    int at = slot * Border.SLOT_BYTES;
    int tag = memory.getInt(at);
    return switch (tag) {
      case Border.UNDEFINED -> UNDEFINED;
      case Border.NULL -> Engine.NULL;
      case Border.FALSE -> false;
      case Border.TRUE -> true;
      case Border.INT -> Integer.valueOf((int) memory.getLong(at + 8));
      case Border.DOUBLE -> Double.valueOf(memory.getDouble(at + 8));
      case Border.LATIN1 -> latin1(memory.getLong(at + 8), lengthOfText(at));
      case Border.UTF16 -> utf16(memory.getLong(at + 8), lengthOfText(at));
      case Border.HANDLE ->
          new JavaObjects.Opaque(engine.javaObjects.get((int) memory.getLong(at + 8)));
      default -> {
        Reference value = locate(new Reference(tag, ref(slot)), at);
        yield value.ref > 0 ? engine.keptValues.adopt(value) : value;
      }
    };
  }

  /** An array can name one long string many times, which costs V8 little and Java a copy each. */
  private int lengthOfText(int at) {
    int length = (int) memory.getLong(at + 16);
    textBytes += length;
    engine.ledger.require(textBytes);
    return length;
  }

  private Reference locate(Reference value, int at) {
    value.bits = memory.getLong(at + 8);
    value.length = memory.getLong(at + 16);
    value.epoch = engine.epoch;
    return value;
  }

  private static String latin1(long address, int length) {
    byte[] bytes = new byte[length];
    Library.view(address, length).get(bytes);
    return new String(bytes, ISO_8859_1);
  }

  private static String utf16(long address, int length) {
    char[] units = new char[length];
    Library.view(address, 2L * length).order(ByteOrder.nativeOrder()).asCharBuffer().get(units);
    return new String(units);
  }
}
