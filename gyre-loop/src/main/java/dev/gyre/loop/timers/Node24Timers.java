package dev.gyre.loop.timers;

import dev.gyre.loop.spi.CallbackQueue;

/**
 * Node 24's timers: a list for each duration, the lists in a priority queue, and one timer handle
 * armed for the earliest. Overdue timers therefore run list by list, not by due time.
 */
final class Node24Timers extends Timers {
  private static final long NOT_ARMED = Long.MAX_VALUE;

  private final TimerLists lists = new TimerLists();
  private final TimerHandleImpl handle;
  private long armedForMillis = NOT_ARMED;
  private int referencedTimers;

  Node24Timers(TimerPhase phase) {
    super(phase);
    handle = TimerHandleImpl.internal(phase, this::runDueTimers);
  }

  /** Reads the clock once for the phase, and ends with a drain. */
  private void runDueTimers() {
    long now = clock.read();
    try {
      // A throw starts the lists over, so the next due timer runs before any drain.
      while (lists.anyExpired(now)) {
        runListsUntilThrow(now);
      }
    } finally {
      armForFirstList();
    }
    dispatcher.drain();
  }

  /** Takes the expired lists in order, with a drain between any two. */
  private void runListsUntilThrow(long now) {
    for (boolean isFirst = true; lists.anyExpired(now); isFirst = false) {
      TimerList list = lists.first();
      if (!isFirst && !dispatcher.drain()) {
        return;
      }
      if (!runList(list, now)) {
        return;
      }
      lists.requeue(list);
    }
  }

  /** Runs a list's timers while they are due, with a drain between any two. False on a throw. */
  private boolean runList(TimerList list, long now) {
    boolean isFirst = true;
    for (TimeoutImpl next = list.headIfDue(now); next != null; next = list.headIfDue(now)) {
      // The timer is chosen before this drain: a tick can still clear it, but not postpone it.
      if (!isFirst && !dispatcher.drain()) {
        return false;
      }
      if (!next.cancelled && !fire(next)) {
        return false;
      }
      isFirst = false;
    }
    return true;
  }

  /** An interval's next period counts from just before its callback, even one that throws. */
  private boolean fire(TimeoutImpl timeout) {
    delist(timeout);
    if (!timeout.repeats) {
      return timeout.fire();
    }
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

  @Override
  void start(TimeoutImpl timeout) {
    enlist(timeout, clock.read());
  }

  /** Leaves the list's expiry as it was. Only a referenced timer takes an emptied list along. */
  @Override
  void cancel(TimeoutImpl timeout) {
    boolean wasLive = timeout.list != null || timeout.firing;
    delist(timeout);
    if (wasLive && timeout.referenced) {
      TimerList list = lists.find(timeout.durationMillis);
      if (list != null && list.isEmpty()) {
        lists.drop(list);
      }
    }
  }

  @Override
  void referenceChanged(TimeoutImpl timeout) {
    if (timeout.list != null) {
      countReferenced(timeout.referenced ? 1 : -1);
    }
  }

  /** Puts a timer at the back of the list for its duration. */
  private void enlist(TimeoutImpl timeout, long startMillis) {
    TimerList list = timeout.list;
    if (list == null) {
      list = listFor(timeout.durationMillis, startMillis);
      countReferenced(timeout.referenced ? 1 : 0);
    }
    list.append(timeout, startMillis);
  }

  private void delist(TimeoutImpl timeout) {
    if (timeout.list != null) {
      TimerList.unlink(timeout);
      countReferenced(timeout.referenced ? -1 : 0);
    }
  }

  private TimerList listFor(long durationMillis, long startMillis) {
    TimerList list = lists.find(durationMillis);
    if (list == null) {
      long expiryMillis = startMillis + durationMillis;
      list = lists.add(durationMillis, expiryMillis);
      if (expiryMillis < armedForMillis) {
        armFor(expiryMillis);
      }
    }
    return list;
  }

  /** The one handle keeps the loop alive for as long as any timer would. */
  private void countReferenced(int change) {
    referencedTimers += change;
    if (handle.hasRef() != (referencedTimers > 0)) {
      handle.setReferenced(referencedTimers > 0);
    }
  }

  private void armForFirstList() {
    if (lists.isEmpty()) {
      armedForMillis = NOT_ARMED;
    } else {
      armFor(lists.first().expiry.due());
    }
  }

  private void armFor(long expiryMillis) {
    armedForMillis = expiryMillis;
    handle.arm(Math.max(1, expiryMillis - clock.now()));
  }
}
