package dev.gyre.loop.timers;

import dev.gyre.loop.spi.CallbackQueue;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Node 24's timers: a list for each duration, the lists in a priority queue, and one timer handle
 * armed for the earliest. Overdue timers therefore run list by list, not by due time.
 */
final class Node24Timers extends Timers {
  private static final long NOT_ARMED = Long.MAX_VALUE;
  private static final int RECENT_LISTS = 1024;

  private final Map<Long, TimerList> listsByDuration = new HashMap<>();

  /** By the low bits of the duration. It spares nearly every start the map's boxed key. */
  private final @Nullable TimerList[] recentLists = new TimerList[RECENT_LISTS];

  private final DueHeap<TimerList> listsByExpiry = new DueHeap<>();
  private final TimerHandleImpl handle;
  private long armedForMillis = NOT_ARMED;
  private int referencedTimers;

  Node24Timers(TimerPhase phase) {
    super(phase);
    handle = TimerHandleImpl.internal(phase, this::runDueLists);
  }

  @Override
  void start(TimeoutImpl timeout) {
    enlist(timeout, clock.read());
  }

  private void enlist(TimeoutImpl timeout, long startMillis) {
    TimerList list = timeout.list;
    if (list == null) {
      list = listFor(timeout.durationMillis, startMillis);
      countReference(timeout, 1);
    }
    list.append(timeout, startMillis);
  }

  private TimerList listFor(long durationMillis, long startMillis) {
    TimerList list = find(durationMillis);
    if (list == null) {
      list = new TimerList(durationMillis);
      listsByDuration.put(durationMillis, list);
      listsByExpiry.schedule(list.expiry, startMillis + durationMillis);
      if (list.expiry.due() < armedForMillis) {
        armFor(list.expiry.due());
      }
    }
    return list;
  }

  private @Nullable TimerList find(long durationMillis) {
    int slot = (int) durationMillis & (RECENT_LISTS - 1);
    TimerList list = recentLists[slot];
    if (list == null || list.durationMillis != durationMillis || !list.expiry.isQueued()) {
      list = listsByDuration.get(durationMillis);
      recentLists[slot] = list;
    }
    return list;
  }

  /** The list keeps its expiry. If it is left empty, only a referenced timer takes it along. */
  @Override
  void cancel(TimeoutImpl timeout) {
    boolean live = timeout.list != null || timeout.firing;
    delist(timeout);
    if (live && timeout.referenced) {
      TimerList list = find(timeout.durationMillis);
      if (list != null && list.isEmpty()) {
        drop(list);
      }
    }
  }

  @Override
  void referenceChanged(TimeoutImpl timeout) {
    if (timeout.list != null) {
      referencedTimers += timeout.referenced ? 1 : -1;
      handle.setReferenced(referencedTimers > 0);
    }
  }

  private void runDueLists() {
    long now = clock.read();
    try {
      boolean ranAList = false;
      while (listsByExpiry.hasDue(now)) {
        TimerList list = listsByExpiry.first().owner;
        // After a throw the phase starts over, so whatever comes first then has no drain before it.
        ranAList = (!ranAList || dispatcher.drain()) && runList(list, now);
      }
    } finally {
      armedForMillis = NOT_ARMED;
      if (!listsByExpiry.isEmpty()) {
        armFor(listsByExpiry.first().due());
      }
    }
    dispatcher.drain();
  }

  /** Returns false at the first throw, leaving the list where it was in the queue. */
  private boolean runList(TimerList list, long now) {
    boolean ranATimer = false;
    for (TimeoutImpl head = list.head(); head != null; head = list.head()) {
      if (list.dueMillis(head) > now) {
        listsByExpiry.schedule(list.expiry, list.dueMillis(head));
        return true;
      }
      // The head is chosen before this drain: a tick can still cancel it, but not postpone it.
      if (ranATimer && !dispatcher.drain()) {
        return false;
      }
      ranATimer = true;
      if (!head.cancelled && !fire(head)) {
        return false;
      }
    }
    drop(list);
    return true;
  }

  private boolean fire(TimeoutImpl timeout) {
    delist(timeout);
    if (!timeout.repeats) {
      return timeout.fire();
    }
    // The next period counts from before the callback, and goes on even if that throws.
    long startMillis = clock.read();
    try {
      return timeout.fire();
    } finally {
      if (!timeout.cancelled) {
        enlist(timeout, startMillis);
        dispatcher.scheduled(CallbackQueue.TIMER, timeout);
      }
    }
  }

  private void delist(TimeoutImpl timeout) {
    if (timeout.list != null) {
      TimerList.unlink(timeout);
      countReference(timeout, -1);
    }
  }

  private void drop(TimerList list) {
    if (list.expiry.isQueued()) {
      listsByExpiry.remove(list.expiry);
      listsByDuration.remove(list.durationMillis);
    }
  }

  private void countReference(TimeoutImpl timeout, int change) {
    if (timeout.referenced) {
      referencedTimers += change;
    }
    if (handle.hasRef() != (referencedTimers > 0)) {
      handle.setReferenced(referencedTimers > 0);
    }
  }

  private void armFor(long expiryMillis) {
    armedForMillis = expiryMillis;
    handle.arm(Math.max(1, expiryMillis - clock.now()));
  }
}
