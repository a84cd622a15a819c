package dev.gyre.linux;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** What io_uring has under way for one descriptor, and what it has brought in ahead of time. */
final class RingSlot {
  /** Past this many, connections are left in the kernel's backlog. */
  private static final int MOST_ACCEPTED_AHEAD = 64;

  final Watch watch;
  private final ProvidedBuffers buffers;

  // Sets of RingRequest bits.
  int underWay;
  int cancelling;

  /** The events for the next report. Not zero exactly while the slot is queued for one. */
  int events;

  /** Whether the kernel ran out of buffers, and so left data in the socket. */
  boolean starved;

  /** What follows the data: 0 for the end, a negated errno, or {@code EAGAIN} for nothing yet. */
  long ending = Poller.EAGAIN;

  private ProvidedBuffers.@Nullable Piece first;
  private ProvidedBuffers.@Nullable Piece last;
  private @Nullable ArrayDeque<Integer> accepted;

  RingSlot(Watch watch, ProvidedBuffers buffers) {
    this.watch = watch;
    this.buffers = buffers;
  }

  boolean has(RingRequest request) {
    return (underWay & request.bit()) != 0;
  }

  boolean holdsAnything() {
    return first != null || ending != Poller.EAGAIN || (accepted != null && !accepted.isEmpty());
  }

  /** Whether the reader is behind, so that bringing in more would only fill the heap. */
  boolean isFull() {
    return first != null
        || ending != Poller.EAGAIN
        || (accepted != null && accepted.size() >= MOST_ACCEPTED_AHEAD);
  }

  void add(ProvidedBuffers.Piece piece) {
    if (last == null) {
      first = piece;
    } else {
      last.next = piece;
    }
    last = piece;
  }

  void addAccepted(int fd) {
    if (accepted == null) {
      accepted = new ArrayDeque<>();
    }
    accepted.add(fd);
  }

  long takeAccepted() {
    return accepted == null || accepted.isEmpty() ? takeEnding() : accepted.remove();
  }

  /** Gives what one {@code recv} would have: all that fits, or else the ending. */
  long takeBytes(ByteBuffer target) {
    if (first == null) {
      return takeEnding();
    }
    target.clear();
    for (ProvidedBuffers.Piece piece = first;
        piece != null && target.hasRemaining();
        piece = first) {
      ByteBuffer bytes = piece.bytes;
      int length = Math.min(bytes.remaining(), target.remaining());
      target.put(target.position(), bytes, bytes.position(), length);
      target.position(target.position() + length);
      if (!bytes.position(bytes.position() + length).hasRemaining()) {
        dropFirst(piece);
      }
    }
    return target.position();
  }

  /** Moves unread data to the heap, so that a paused socket does not starve the others. */
  void freeBuffers() {
    ProvidedBuffers.Piece piece = first;
    first = null;
    last = null;
    while (piece != null) {
      ProvidedBuffers.Piece next = piece.next;
      ByteBuffer bytes = piece.bytes;
      if (piece.id != ProvidedBuffers.Piece.COPIED) {
        bytes = ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
      }
      add(new ProvidedBuffers.Piece(ProvidedBuffers.Piece.COPIED, bytes));
      buffers.giveBack(piece);
      piece = next;
    }
  }

  void discard() {
    while (first != null) {
      dropFirst(first);
    }
    while (accepted != null && !accepted.isEmpty()) {
      Sockets.close(accepted.remove());
    }
  }

  private void dropFirst(ProvidedBuffers.Piece piece) {
    first = piece.next;
    if (first == null) {
      last = null;
    }
    buffers.giveBack(piece);
  }

  private long takeEnding() {
    long result = ending;
    ending = Poller.EAGAIN;
    return result;
  }
}
