package dev.gyre.linux;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.StreamEndpoint;
import org.jspecify.annotations.Nullable;

/** Turns a descriptor's readiness into reads and writes. Subclasses make the system calls. */
abstract class LinuxStream extends LinuxEndpoint implements StreamEndpoint {
  private static final CFunction POLL = CFunction.returningInt("poll");

  /** From this size on, a direct buffer is worth a system call of its own rather than a copy. */
  private static final int UNCOPIED_BYTES = 16 * 1024;

  private @Nullable Listener listener;
  private @Nullable Chunk outgoing;
  boolean blocking;

  LinuxStream(Poller poller, Scratch scratch, int fd, int family) {
    super(poller, scratch, fd, family);
  }

  /** Reads into the scratch buffer without waiting. Returns a count or a negated errno. */
  abstract long readSome();

  /** Returns a count or a negated errno. */
  abstract long writeSome(long address, int length, int descriptor);

  @Override
  public final void attach(Listener listener) {
    this.listener = listener;
  }

  @Override
  public final void startReading() {
    want(READABLE, true);
  }

  @Override
  public final void stopReading() {
    want(READABLE, false);
  }

  @Override
  public final void setBlocking(boolean blocking) {
    this.blocking = blocking;
  }

  @Override
  public final long tryWrite(Chunk first) {
    long total = 0;
    for (Chunk chunk = first.advance(0); chunk != null; ) {
      boolean inPlace = chunk.remaining >= UNCOPIED_BYTES && chunk.bytes.isDirect();
      int offered = inPlace ? chunk.remaining : chunk.gatherInto(scratch.send);
      long address = inPlace ? Scratch.addressOf(chunk.bytes) + chunk.offset : scratch.sendAddress;
      long result = writeSome(address, offered, chunk.descriptor);
      int sent = result == Poller.EAGAIN ? 0 : (int) CFunction.check(result, "write");
      total += sent;
      chunk = chunk.advance(sent);
      if (sent < offered) {
        if (!blocking) {
          break;
        }
        isReady(WRITABLE, -1);
      }
    }
    return total;
  }

  @Override
  public final void write(@Nullable Chunk first) {
    outgoing = first;
    want(WRITABLE, true);
  }

  @Override
  void ready(int events) {
    if (wants(events & READABLE)) {
      receive((events & HUNG_UP) != 0);
    }
    if (wants(events & WRITABLE)) {
      send();
    }
  }

  final Listener reports() {
    return requireNonNull(listener);
  }

  /** Asks the kernel about this descriptor alone. A time-out of -1 waits without limit. */
  final boolean isReady(int events, int timeoutMillis) {
    scratch.struct.putInt(0, fd).putShort(4, (short) events);
    return POLL.callOrThrow(scratch.structAddress, 1, timeoutMillis) > 0;
  }

  /**
   * A short read has emptied the socket, so another is tried only if the end is known to follow.
   */
  private void receive(boolean hungUp) {
    for (int i = 0; i < READS_PER_POLL && wants(READABLE); i++) {
      long count = readSome();
      if (count == Poller.EAGAIN) {
        return;
      } else if (count <= 0) {
        stopReading();
        reports().ended(count == 0 ? null : CFunction.failure(count, "read"));
        return;
      }
      reports().received(scratch.lend(count));
      if (count < READ_BYTES && !hungUp) {
        return;
      }
    }
  }

  private void send() {
    Chunk first = outgoing;
    outgoing = null;
    want(WRITABLE, false);
    long sent = 0;
    SystemException error = null;
    try {
      sent = first == null ? 0 : tryWrite(first);
    } catch (SystemException e) {
      error = e;
    }
    reports().written(sent, error);
  }
}
