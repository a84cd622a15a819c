package dev.gyre.loop.timers;

import org.jspecify.annotations.Nullable;

/**
 * The timers of one duration, in order of start. That is also their order of due time, so adding,
 * refreshing and removing one needs no sorting.
 */
final class TimerList {
  final long durationMillis;
  final DueHeap.Entry<TimerList> expiry = new DueHeap.Entry<>(this);
  private @Nullable TimeoutImpl head;
  private @Nullable TimeoutImpl tail;

  TimerList(long durationMillis) {
    this.durationMillis = durationMillis;
  }

  @Nullable TimeoutImpl head() {
    return head;
  }

  @Nullable TimeoutImpl headIfDue(long nowMillis) {
    return head != null && dueMillis(head) <= nowMillis ? head : null;
  }

  boolean isEmpty() {
    return head == null;
  }

  long dueMillis(TimeoutImpl timeout) {
    return timeout.startMillis + durationMillis;
  }

  /** Puts a timer at the back, taking it from wherever it was. */
  void append(TimeoutImpl timeout, long startMillis) {
    unlink(timeout);
    timeout.startMillis = startMillis;
    timeout.list = this;
    timeout.previous = tail;
    if (tail == null) {
      head = timeout;
    } else {
      tail.next = timeout;
    }
    tail = timeout;
  }

  /** Takes a timer off its list, if it is on one. */
  static void unlink(TimeoutImpl timeout) {
    TimerList list = timeout.list;
    if (list == null) {
      return;
    }
    if (timeout.previous == null) {
      list.head = timeout.next;
    } else {
      timeout.previous.next = timeout.next;
    }
    if (timeout.next == null) {
      list.tail = timeout.previous;
    } else {
      timeout.next.previous = timeout.previous;
    }
    timeout.list = null;
    timeout.previous = null;
    timeout.next = null;
  }
}
