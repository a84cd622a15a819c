package dev.gyre.linux;

/**
 * A descriptor that a {@link Poller} watches for as long as, and only while, something is wanted.
 */
abstract class Watch {
  static final int READABLE = 0x1;
  static final int WRITABLE = 0x4;
  static final int FAILED = 0x8;
  static final int HUNG_UP = 0x10;

  final Poller poller;
  final int fd;

  /** Tells this watch from an earlier one that had the same descriptor. */
  final int serial;

  int wanted;
  boolean changed;
  boolean closed;

  /** The events that the kernel has been asked to watch for. */
  int registered;

  /** What io_uring has found. Not zero exactly while the watch is queued for a report. */
  int found;

  /**
   * Whether another descriptor may refer to the same file, which then outlives closing this one.
   */
  boolean shared;

  Watch(Poller poller, int fd) {
    this.poller = poller;
    this.fd = fd;
    this.serial = poller.add(this);
  }

  /** Acts on the events, as far as they are still wanted. */
  abstract void ready(int events);

  final boolean wants(int events) {
    return (wanted & events) != 0;
  }

  final void want(int events, boolean on) {
    int now = on && !closed ? wanted | events : wanted & ~events;
    if (now != wanted) {
      wanted = now;
      poller.changed(this);
    }
  }

  /** A failure or hang-up makes both directions ready: the next call then tells what happened. */
  static int widen(int events) {
    return (events & (FAILED | HUNG_UP)) == 0 ? events : events | READABLE | WRITABLE;
  }
}
