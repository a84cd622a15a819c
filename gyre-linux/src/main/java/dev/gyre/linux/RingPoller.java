package dev.gyre.linux;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.SystemException;
import java.util.ArrayDeque;

/**
 * Readiness, received data and accepted connections from io_uring.
 *
 * <p>Multishot requests bring data and connections in with no system call of their own. They are
 * held, and handed out at the pace of {@code recv} and {@code accept} under epoll, so that the
 * order of callbacks is the same. Writes stay direct calls for the same reason: Node's order
 * depends on knowing at once whether the kernel took everything.
 */
final class RingPoller extends Poller {
  private static final int HAS_BUFFER = 1;
  private static final int MORE_TO_COME = 2;
  private static final int BUFFER_ID_SHIFT = 16;
  private static final int ENOBUFS = -105;
  private static final int ECANCELED = -125;

  private final Ring ring;
  private final ProvidedBuffers buffers;
  private final Ring.Reaper reaper = this::completed;
  private final ArrayDeque<RingSlot> ready = new ArrayDeque<>();
  private boolean alarmWatched;

  RingPoller() {
    Ring opened = null;
    try {
      opened = new Ring();
      buffers = new ProvidedBuffers(opened);
      ring = opened;
    } catch (SystemException refused) {
      alarm.close();
      if (opened != null) {
        opened.close();
      }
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
    for (RingSlot slot = ready.poll(); slot != null; slot = ready.poll()) {
      int events = slot.events;
      slot.events = 0;
      if (!slot.watch.closed) {
        changed(slot.watch);
        // Epoll would show a hang-up, and the end would then be read in this turn.
        boolean hungUp = slot.ending == 0 ? slot.watch.isHalfClosed() : slot.ending != EAGAIN;
        slot.watch.ready(hungUp ? events | Watch.HUNG_UP : events);
      }
    }
  }

  @Override
  void apply(Watch watch) {
    if (watch.slot == null) {
      watch.slot = new RingSlot(watch, buffers);
    }
    RingSlot slot = watch.slot;
    slot.freeBuffers();
    boolean reading = watch.wants(Watch.READABLE);
    if (reading && slot.holdsAnything()) {
      markReady(slot, Watch.READABLE);
    }
    Watch.Ahead ahead = reading && !slot.isFull() ? watch.ahead() : null;
    keep(slot, RingRequest.RECEIVE, ahead == Watch.Ahead.RECEIVE);
    keep(slot, RingRequest.ACCEPT, ahead == Watch.Ahead.ACCEPT);
    // A poll that is no longer wanted is left to fire once, which is cheaper than cancelling it.
    if (ahead == Watch.Ahead.NOTHING) {
      keep(slot, RingRequest.POLL_READABLE, true);
    }
    if (watch.wants(Watch.WRITABLE)) {
      keep(slot, RingRequest.POLL_WRITABLE, true);
    }
  }

  /** A request holds its file open, so it has to end before the peer can see the close. */
  @Override
  void withdraw(Watch watch) {
    RingSlot slot = watch.slot;
    if (slot != null) {
      slot.discard();
      keep(slot, RingRequest.RECEIVE, false);
      keep(slot, RingRequest.ACCEPT, false);
      keep(slot, RingRequest.POLL_READABLE, false);
      keep(slot, RingRequest.POLL_WRITABLE, false);
      ring.enter(0);
    }
  }

  @Override
  long receive(Watch socket, Scratch scratch) {
    RingSlot slot = requireNonNull(socket.slot);
    if (slot.holdsAnything() || slot.has(RingRequest.RECEIVE)) {
      return slot.takeBytes(scratch.receive);
    }
    return slot.starved || socket.ahead() == Watch.Ahead.NOTHING
        ? super.receive(socket, scratch)
        : EAGAIN;
  }

  @Override
  long accept(Watch server) {
    RingSlot slot = requireNonNull(server.slot);
    return slot.holdsAnything() || slot.has(RingRequest.ACCEPT)
        ? slot.takeAccepted()
        : super.accept(server);
  }

  @Override
  void close() {
    ring.enter(0);
    ring.reap(reaper); // Closes connections accepted for a server that has gone.
    ring.close();
    alarm.close();
  }

  private void keep(RingSlot slot, RingRequest request, boolean wanted) {
    long token = request.tag(token(slot.watch));
    if (wanted && !slot.has(request)) {
      slot.underWay |= request.bit();
      slot.starved &= request != RingRequest.RECEIVE;
      ring.queue(request, slot.watch.fd, 0, token);
    } else if (!wanted && slot.has(request) && (slot.cancelling & request.bit()) == 0) {
      slot.cancelling |= request.bit();
      ring.queue(RingRequest.CANCEL, -1, token, RingRequest.CANCEL.tag(0));
    }
  }

  private void completed(long token, int result, int flags) {
    RingRequest request = RingRequest.of(token);
    boolean isLast = (flags & MORE_TO_COME) == 0;
    Watch watch = find(token);
    RingSlot slot = watch == null ? null : watch.slot;
    if ((flags & HAS_BUFFER) != 0) {
      ProvidedBuffers.Piece piece = buffers.filled(flags >>> BUFFER_ID_SHIFT, Math.max(result, 0));
      if (slot == null || result <= 0) {
        buffers.giveBack(piece);
      } else {
        slot.add(piece);
      }
    }
    if (slot != null) {
      if (isLast) {
        slot.underWay &= ~request.bit();
        slot.cancelling &= ~request.bit();
        changed(slot.watch);
      }
      // Also what a request gets when the thread that made it has ended; it is then made again.
      if (result != ECANCELED) {
        markReady(slot, eventsOf(slot, request, result));
      }
    } else if (request == RingRequest.ACCEPT && result >= 0) {
      Sockets.close(result);
    } else if (request == RingRequest.ALARM && isLast) {
      alarmWatched = false;
    }
  }

  private static int eventsOf(RingSlot slot, RingRequest request, int result) {
    if (request == RingRequest.POLL_READABLE || request == RingRequest.POLL_WRITABLE) {
      return Watch.widen(result < 0 ? Watch.FAILED : result) | request.operationFlags;
    } else if (request == RingRequest.ACCEPT && result >= 0) {
      slot.addAccepted(result);
    } else if (request == RingRequest.RECEIVE && result == ENOBUFS) {
      slot.starved = true;
    } else if (result <= 0) {
      slot.ending = result;
    }
    return Watch.READABLE;
  }

  private void markReady(RingSlot slot, int events) {
    if (slot.events == 0) {
      ready.add(slot);
    }
    slot.events |= events;
  }
}
