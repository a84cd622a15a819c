package dev.gyre.node.binding.zlib;

import dev.gyre.engine.Ledger;
import dev.gyre.engine.Weighty;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** A codec as a script holds it. The lock keeps it from being closed while the pool uses it. */
final class CodecSession implements Weighty {
  /** Programs drop streams without closing them, and a codec holds memory outside the heap. */
  private static final Cleaner CLEANER = Cleaner.create();

  private final ReentrantLock lock = new ReentrantLock();
  private final Codec codec;
  private final Ledger ledger;
  private final Cleaner.Cleanable cleanable;
  private volatile long heldBytes;

  CodecSession(Codec codec, Ledger ledger) {
    this.codec = codec;
    this.ledger = ledger;
    cleanable = CLEANER.register(this, codec::close);
    hold(codec.heldBytes());
  }

  /** Returns the room left in the output and the bytes left in the input. */
  List<Integer> process(ByteBuffer input, ByteBuffer output, Codec.Flush flush) {
    lock.lock();
    try {
      ledger.require(codec.bytesNeededFor(input, flush));
      codec.process(input, output, flush);
      return List.of(output.remaining(), input.remaining());
    } finally {
      hold(codec.heldBytes());
      lock.unlock();
    }
  }

  private void hold(long bytes) {
    long before = heldBytes;
    heldBytes = bytes;
    ledger.note(bytes - before);
  }

  void tune(int level, int strategy) {
    lock.lock();
    try {
      codec.tune(level, strategy);
    } finally {
      lock.unlock();
    }
  }

  void close() {
    lock.lock();
    try {
      cleanable.clean();
      heldBytes = 0;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public long heldBytes() {
    return heldBytes;
  }

  /** One that is at work is left to the cleaner. */
  @Override
  public void abandon() {
    if (lock.tryLock()) {
      try {
        close();
      } finally {
        lock.unlock();
      }
    }
  }
}
