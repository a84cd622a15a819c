package dev.gyre.linux;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The buffers that the kernel picks from as data arrives, for any socket of the ring. */
final class ProvidedBuffers {
  private static final int REGISTER_PBUF_RING = 22;
  private static final int COUNT = 512;
  private static final int BYTES = 16 * 1024;
  private static final int ENTRY_BYTES = 16;
  private static final int TAIL_OFFSET = 14;

  /** Received bytes, linked in order of arrival. */
  static final class Piece {
    /** The id of a piece on the heap. */
    static final int COPIED = -1;

    final int id;
    final ByteBuffer bytes;
    @Nullable Piece next;

    Piece(int id, ByteBuffer bytes) {
      this.id = id;
      this.bytes = bytes;
    }
  }

  private final ByteBuffer offered;
  private final long memoryAddress;
  private final Piece[] pieces = new Piece[COUNT];
  private int tail;

  ProvidedBuffers(Ring ring) {
    offered = ring.allocatePages(COUNT * ENTRY_BYTES);
    ByteBuffer memory = ring.allocatePages(COUNT * BYTES);
    memoryAddress = Scratch.addressOf(memory);
    for (int id = 0; id < COUNT; id++) {
      pieces[id] = new Piece(id, memory.slice(id * BYTES, BYTES));
      giveBack(pieces[id]);
    }
    ring.register(
        REGISTER_PBUF_RING,
        Scratch.allocate(40).putLong(0, Scratch.addressOf(offered)).putInt(8, COUNT));
  }

  Piece filled(int id, int length) {
    Piece piece = pieces[id];
    piece.bytes.clear().limit(length);
    return piece;
  }

  void giveBack(Piece piece) {
    piece.next = null;
    if (piece.id != Piece.COPIED) {
      int at = (tail++ & (COUNT - 1)) * ENTRY_BYTES;
      offered
          .putLong(at, memoryAddress + (long) piece.id * BYTES)
          .putInt(at + 8, BYTES)
          .putShort(at + 12, (short) piece.id);
      VarHandle.releaseFence();
      offered.putShort(TAIL_OFFSET, (short) tail);
    }
  }
}
