package dev.gyre.linux;

import dev.gyre.loop.SystemException;
import java.util.ArrayDeque;

/**
 * Readiness from io_uring, whose changes and wait share one system call.
 *
 * <p>Reads, accepts and writes stay direct calls. What the ring had brought in ahead of time could
 * not be put back when a socket goes to another process, and Node's order depends on knowing at
 * once whether the kernel took all of a write.
 */
final class RingPoller extends Poller {
  private static final int MORE_TO_COME = 2;
  private static final int ECANCELED = -125;

  private final Ring ring;
  private final Ring.Reaper reaper = this::completed;
  private final ArrayDeque<Watch> ready = new ArrayDeque<>();
  private boolean alarmWatched;

  RingPoller() {
    try {
      ring = new Ring();
    } catch (SystemException refused) {
      alarm.close();
      throw refused;
    }
  }

  @Override
  void collect(long timeoutMillis) {
    applyChanges();
    if (!alarmWatched && timeoutMillis != 0) {
      alarmWatched = true;
      ring.queue(RingRequest.ALARM, alarm.fd, 0, ALARM_TOKEN);
    }
    ring.enter(ready.isEmpty() ? timeoutMillis : 0);
    ring.reap(reaper);
  }

  @Override
  void report() {
    for (Watch watch = ready.poll(); watch != null; watch = ready.poll()) {
      int events = watch.found;
      watch.found = 0;
      if (!watch.closed) {
        watch.ready(events);
      }
    }
  }

  /** A poll that is no longer wanted is left to fire once, which is cheaper than cancelling it. */
  @Override
  void apply(Watch watch) {
    start(watch, RingRequest.POLL_READABLE);
    start(watch, RingRequest.POLL_WRITABLE);
  }

  /** A request holds its file open, so it has to end before the peer can see the close. */
  @Override
  void withdraw(Watch watch) {
    if (watch.registered != 0) {
      cancel(watch, RingRequest.POLL_READABLE);
      cancel(watch, RingRequest.POLL_WRITABLE);
      ring.enter(0);
    }
  }

  @Override
  void close() {
    ring.close();
    alarm.close();
  }

  private void start(Watch watch, RingRequest poll) {
    if (watch.wants(poll.operationFlags & ~watch.registered)) {
      watch.registered |= poll.operationFlags;
      ring.queue(poll, watch.fd, 0, poll.tag(token(watch)));
    }
  }

  private void cancel(Watch watch, RingRequest poll) {
    if ((watch.registered & poll.operationFlags) != 0) {
      ring.queue(RingRequest.CANCEL, -1, poll.tag(token(watch)), RingRequest.CANCEL.tag(0));
    }
  }

  private void completed(long token, int result, int flags) {
    RingRequest request = RingRequest.of(token);
    Watch watch = find(token);
    if (watch != null) {
      watch.registered &= ~request.operationFlags;
      changed(watch);
      // Also what a request gets when the thread that made it has ended; it is then made again.
      if (result != ECANCELED) {
        if (watch.found == 0) {
          ready.add(watch);
        }
        watch.found |= Watch.widen(result < 0 ? Watch.FAILED : result) | request.operationFlags;
      }
    } else if (request == RingRequest.ALARM && (flags & MORE_TO_COME) == 0) {
      alarmWatched = false;
    }
  }
}
