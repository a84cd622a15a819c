package dev.gyre.linux;

import java.lang.foreign.MemorySegment;

/** An eventfd that ends a wait from any thread. Pollers watch its edges, so it is never read. */
final class Alarm implements Runnable {
  private static final CFunction EVENTFD = CFunction.returningInt("eventfd");
  private static final CFunction EVENTFD_WRITE = CFunction.returningInt("eventfd_write");

  final int fd = (int) EVENTFD.callOrThrow(0, Sockets.NONBLOCK_CLOEXEC);
  private final MemorySegment errno = CFunction.newErrnoSlot();
  private boolean closed;

  /** Locked, because a late wake-up must not write to whatever has the descriptor by then. */
  @Override
  public synchronized void run() {
    if (!closed) {
      EVENTFD_WRITE.callBriefly(errno, fd, 1, 0, 0);
    }
  }

  synchronized void close() {
    closed = true;
    Sockets.close(fd);
  }
}
