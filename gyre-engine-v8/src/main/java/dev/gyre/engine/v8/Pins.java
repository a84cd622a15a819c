package dev.gyre.engine.v8;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** The memory that other threads, or the kernel, may be using. */
final class Pins {
  /** One buffer's memory, held until {@link #end}. */
  interface Pin {
    ByteBuffer bytes();

    void end();

    /** The engine has closed, and the request has not finished. */
    default void abandon() {}
  }

  /** V8's own memory, which outlives a detached buffer for as long as it is held. */
  private static final class InPlace implements Pin {
    private final ByteBuffer bytes;
    private final long memory;

    InPlace(V8Engine engine, Reference buffer) {
      bytes = V8Args.bytesOf(engine, buffer);
      memory = Request.HOLD_MEMORY.send(engine.world, buffer.ref);
    }

    @Override
    public ByteBuffer bytes() {
      return bytes;
    }

    @Override
    public void end() {
      Request.FREE_MEMORY.send(0, memory);
    }

    @Override
    public void abandon() {
      Memory.freeAfter(bytes, memory);
    }
  }

  /**
   * Shrinking a buffer unmaps its pages, held or not. So the request gets a copy, and what it
   * changed is written back to as much of the buffer as is left.
   */
  private static final class Copied implements Pin {
    private final V8Engine engine;
    private final Reference buffer;
    private final byte[] before;
    private final byte[] copy;

    Copied(V8Engine engine, Reference given) {
      this.engine = engine;
      ByteBuffer bytes = V8Args.bytesOf(engine, given);
      buffer = engine.keptValues.keep(given);
      before = new byte[bytes.remaining()];
      bytes.get(before);
      copy = before.clone();
    }

    @Override
    public ByteBuffer bytes() {
      return ByteBuffer.wrap(copy);
    }

    @Override
    public void end() {
      ByteBuffer left = V8Args.bytesOf(engine, buffer);
      for (int i = 0; i < Math.min(copy.length, left.limit()); i++) {
        if (copy[i] != before[i]) {
          left.put(i, copy[i]);
        }
      }
    }
  }

  private final Set<Pin> held = new HashSet<>();

  Pin add(V8Engine engine, Reference buffer) {
    Pin pin =
        buffer.tag == Border.RESIZABLE_BYTES
            ? new Copied(engine, buffer)
            : new InPlace(engine, buffer);
    held.add(pin);
    return pin;
  }

  void remove(Pin pin) {
    held.remove(pin);
    pin.end();
  }

  int count() {
    return held.size();
  }

  void abandon() {
    held.forEach(Pin::abandon);
    held.clear();
  }
}
