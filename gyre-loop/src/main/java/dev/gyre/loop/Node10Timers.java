package dev.gyre.loop;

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
  private final IdentityHashMap<Timeout, TimerHandle> loners = new IdentityHashMap<>();

  Node10Timers(Loop loop) {
    super(loop);
  }

  @Override
  void start(Timeout timeout) {
    long now = loop.clock.read();
    if (timeout.referenced && !loners.containsKey(timeout)) {
      enlist(timeout, now);
    } else {
      armAlone(timeout, timeout.durationMillis);
    }
  }

  private void enlist(Timeout timeout, long startMillis) {
    listsByDuration
        .computeIfAbsent(exactDuration(timeout), ArmedList::new)
        .timers
        .append(timeout, startMillis);
  }

  @Override
  void cancel(Timeout timeout) {
    TimerHandle own = loners.remove(timeout);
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
  void referenceChanged(Timeout timeout) {
    TimerHandle own = loners.get(timeout);
    if (own != null) {
      own.setReferenced(timeout.referenced);
    } else if (timeout.list != null || (timeout.firing && timeout.repeats && !timeout.cancelled)) {
      ArmedList emptied = delist(timeout);
      if (emptied != null) {
        emptied.leaveHandleTo(timeout); // Closing it would bring about a turn.
      }
      long dueMillis = timeout.startMillis + timeout.durationMillis;
      armAlone(timeout, Math.max(0, dueMillis - loop.clock.read()));
    }
  }

  /** A fraction of a millisecond is enough for a list of its own. */
  private static Duration exactDuration(Timeout timeout) {
    return timeout.delay().plusNanos(timeout.fractionNanos);
  }

  /** Returns the timer's list if that is now empty. */
  private @Nullable ArmedList delist(Timeout timeout) {
    TimerList.unlink(timeout);
    ArmedList list = listsByDuration.get(exactDuration(timeout));
    return list != null && list.timers.isEmpty() ? list : null;
  }

  private void armAlone(Timeout timeout, long delayMillis) {
    TimerHandle own =
        loners.computeIfAbsent(timeout, key -> TimerHandle.internal(loop, () -> fireAlone(key)));
    own.setReferenced(timeout.referenced);
    own.arm(delayMillis);
  }

  private void fireAlone(Timeout timeout) {
    boolean returned = fire(timeout);
    TimerHandle own = loners.get(timeout);
    if (own != null && !own.isActive()) {
      cancel(timeout);
    }
    if (returned) {
      loop.dispatcher.drain();
    }
  }

  /** Returns false if the callback threw, which ends an interval. */
  private boolean fire(Timeout timeout) {
    long startMillis = timeout.repeats ? loop.clock.read() : 0;
    boolean returned = timeout.fire();
    if (returned && timeout.repeats && !timeout.cancelled) {
      if (loners.containsKey(timeout)) {
        armAlone(timeout, timeout.durationMillis);
      } else {
        // A callback that overran its period is due again in 1 ms.
        enlist(timeout, Math.max(startMillis, loop.clock.read() - timeout.durationMillis + 1));
      }
      loop.dispatcher.scheduled(CallbackQueue.TIMER, timeout);
    }
    return returned;
  }

  private final class ArmedList {
    private final Duration duration;
    private final TimerList timers;
    private final TimerHandle handle = TimerHandle.internal(loop, this::onDue);
    private @Nullable Timeout heir;

    ArmedList(Duration duration) {
      this.duration = duration;
      timers = new TimerList(duration.toMillis());
      handle.arm(duration.toMillis());
    }

    private void leaveHandleTo(Timeout timeout) {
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
        long now = loop.clock.read();
        for (Timeout head = timers.head();
            head != null && timers.dueMillis(head) <= now;
            head = timers.head()) {
          TimerList.unlink(head);
          if (!fire(head)) {
            now = loop.clock.read();
          }
        }
      } finally {
        Timeout head = timers.head();
        if (head == null) {
          drop();
        } else {
          handle.arm(Math.max(1, timers.dueMillis(head) - loop.clock.read()));
        }
      }
      loop.dispatcher.drain();
    }

    private void drop() {
      if (heir == null) {
        listsByDuration.remove(duration, this);
        handle.close();
      }
    }
  }
}
