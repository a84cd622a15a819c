package dev.gyre.loop.timers;

import dev.gyre.loop.spi.CallbackQueue;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Node 10's timers: a list for each duration, each with a timer handle of its own and one drain
 * after it. A timer that has been unreferenced leaves its list and gets a handle to itself.
 */
final class Node10Timers extends Timers {
  private final Map<Duration, ArmedList> listsByDuration = new HashMap<>();
  private final IdentityHashMap<TimeoutImpl, TimerHandleImpl> loners = new IdentityHashMap<>();

  Node10Timers(TimerPhase phase) {
    super(phase);
  }

  @Override
  void start(TimeoutImpl timeout) {
    long now = clock.read();
    if (timeout.referenced && !loners.containsKey(timeout)) {
      enlist(timeout, now);
    } else {
      armAlone(timeout, timeout.durationMillis);
    }
  }

  private void enlist(TimeoutImpl timeout, long startMillis) {
    listsByDuration
        .computeIfAbsent(exactDuration(timeout), ArmedList::new)
        .timers
        .append(timeout, startMillis);
  }

  @Override
  void cancel(TimeoutImpl timeout) {
    TimerHandleImpl own = loners.remove(timeout);
    if (own != null) {
      own.close();
      return;
    }
    ArmedList emptied = delist(timeout);
    if (emptied != null) {
      emptied.drop();
    }
  }

  @Override
  void referenceChanged(TimeoutImpl timeout) {
    TimerHandleImpl own = loners.get(timeout);
    if (own != null) {
      own.setReferenced(timeout.referenced);
    } else if (timeout.list != null || (timeout.firing && timeout.repeats && !timeout.cancelled)) {
      ArmedList emptied = delist(timeout);
      if (emptied != null) {
        emptied.leaveHandleTo(timeout); // Closing it would bring about a turn.
      }
      long dueMillis = timeout.startMillis + timeout.durationMillis;
      armAlone(timeout, Math.max(0, dueMillis - clock.read()));
    }
  }

  /** A fraction of a millisecond is enough for a list of its own. */
  private static Duration exactDuration(TimeoutImpl timeout) {
    return timeout.delay().plusNanos(timeout.fractionNanos);
  }

  /** Returns the timer's list if that is now empty. */
  private @Nullable ArmedList delist(TimeoutImpl timeout) {
    TimerList.unlink(timeout);
    ArmedList list = listsByDuration.get(exactDuration(timeout));
    return list != null && list.timers.isEmpty() ? list : null;
  }

  private void armAlone(TimeoutImpl timeout, long delayMillis) {
    TimerHandleImpl own =
        loners.computeIfAbsent(
            timeout, key -> TimerHandleImpl.internal(phase, () -> fireAlone(key)));
    own.setReferenced(timeout.referenced);
    own.arm(delayMillis);
  }

  private void fireAlone(TimeoutImpl timeout) {
    boolean returned = fire(timeout);
    TimerHandleImpl own = loners.get(timeout);
    if (own != null && !own.isActive()) {
      cancel(timeout);
    }
    if (returned) {
      dispatcher.drain();
    }
  }

  /** Returns false if the callback threw, which ends an interval. */
  private boolean fire(TimeoutImpl timeout) {
    long startMillis = timeout.repeats ? clock.read() : 0;
    boolean returned = timeout.fire();
    if (returned && timeout.repeats && !timeout.cancelled) {
      if (loners.containsKey(timeout)) {
        armAlone(timeout, timeout.durationMillis);
      } else {
        // A callback that overran its period is due again in 1 ms.
        enlist(timeout, Math.max(startMillis, clock.read() - timeout.durationMillis + 1));
      }
      dispatcher.scheduled(CallbackQueue.TIMER, timeout);
    }
    return returned;
  }

  private final class ArmedList {
    private final Duration duration;
    private final TimerList timers;
    private final TimerHandleImpl handle = TimerHandleImpl.internal(phase, this::onDue);
    private @Nullable TimeoutImpl heir;

    ArmedList(Duration duration) {
      this.duration = duration;
      timers = new TimerList(duration.toMillis());
      handle.arm(duration.toMillis());
    }

    private void leaveHandleTo(TimeoutImpl timeout) {
      listsByDuration.remove(duration, this);
      heir = timeout;
      loners.put(timeout, handle);
    }

    private void onDue() {
      if (heir == null) {
        run();
      } else {
        fireAlone(heir);
      }
    }

    private void run() {
      try {
        long now = clock.read();
        for (TimeoutImpl head = timers.head();
            head != null && timers.dueMillis(head) <= now;
            head = timers.head()) {
          TimerList.unlink(head);
          if (!fire(head)) {
            now = clock.read();
          }
        }
      } finally {
        TimeoutImpl head = timers.head();
        if (head == null) {
          drop();
        } else {
          handle.arm(Math.max(1, timers.dueMillis(head) - clock.read()));
        }
      }
      dispatcher.drain();
    }

    private void drop() {
      if (heir == null) {
        listsByDuration.remove(duration, this);
        handle.close();
      }
    }
  }
}
