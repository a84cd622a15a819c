package dev.gyre.loop.timers;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Node 24's lists of timers: found by duration, and in a priority queue by expiry. */
final class TimerLists {
  private static final int RECENT = 1024;

  private final DueHeap<TimerList> byExpiry = new DueHeap<>();
  private final Map<Long, TimerList> byDuration = new HashMap<>();

  /** By the low bits of the duration. It spares nearly every start the map's boxed key. */
  private final @Nullable TimerList[] recent = new TimerList[RECENT];

  boolean isEmpty() {
    return byExpiry.isEmpty();
  }

  boolean anyExpired(long nowMillis) {
    return byExpiry.hasDue(nowMillis);
  }

  TimerList first() {
    return byExpiry.first().owner;
  }

  @Nullable TimerList find(long durationMillis) {
    int slot = (int) durationMillis & (RECENT - 1);
    TimerList list = recent[slot];
    if (list == null || list.durationMillis != durationMillis || !list.expiry.isQueued()) {
      list = byDuration.get(durationMillis);
      recent[slot] = list;
    }
    return list;
  }

  TimerList add(long durationMillis, long expiryMillis) {
    TimerList list = new TimerList(durationMillis);
    byDuration.put(durationMillis, list);
    byExpiry.schedule(list.expiry, expiryMillis);
    return list;
  }

  /** Makes a list expire when its head is due, or drops it if it has none. */
  void requeue(TimerList list) {
    TimeoutImpl head = list.head();
    if (head == null) {
      drop(list);
    } else {
      byExpiry.schedule(list.expiry, list.dueMillis(head));
    }
  }

  /** Leaves alone a list that was dropped already, since a new one may have its duration. */
  void drop(TimerList list) {
    if (list.expiry.isQueued()) {
      byExpiry.remove(list.expiry);
      byDuration.remove(list.durationMillis);
    }
  }
}
