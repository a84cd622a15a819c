package dev.gyre.loop.timers;

import java.util.ArrayList;
import java.util.List;

/** A priority queue by due time. Of two equal entries, the one scheduled first comes first. */
final class DueHeap<T> {
  /** A place in the heap, which its owner keeps in order to move or leave it without a search. */
  static final class Entry<T> {
    private static final int ABSENT = -1;

    final T owner;
    private long due;
    private long sequence;
    private int index = ABSENT;

    Entry(T owner) {
      this.owner = owner;
    }

    long due() {
      return due;
    }

    boolean isQueued() {
      return index != ABSENT;
    }

    private boolean precedes(Entry<T> other) {
      return due < other.due || (due == other.due && sequence < other.sequence);
    }
  }

  private final List<Entry<T>> entries = new ArrayList<>();
  private long nextSequence;

  boolean isEmpty() {
    return entries.isEmpty();
  }

  boolean hasDue(long now) {
    return !entries.isEmpty() && first().due <= now;
  }

  Entry<T> first() {
    return entries.get(0);
  }

  /** Adds or moves an entry, behind all others that are due at the same time. */
  void schedule(Entry<T> entry, long due) {
    entry.due = due;
    entry.sequence = nextSequence++;
    if (!entry.isQueued()) {
      entry.index = entries.size();
      entries.add(entry);
    }
    settle(entry, entry.index);
  }

  void remove(Entry<T> entry) {
    if (entry.isQueued()) {
      Entry<T> last = entries.remove(entries.size() - 1);
      if (entry.index < entries.size()) {
        settle(last, entry.index);
      }
      entry.index = Entry.ABSENT;
    }
  }

  private void settle(Entry<T> entry, int hole) {
    while (hole > 0 && entry.precedes(entries.get((hole - 1) / 2))) {
      hole = fill(hole, (hole - 1) / 2);
    }
    for (int child = 2 * hole + 1; child < entries.size(); child = 2 * hole + 1) {
      if (child + 1 < entries.size() && entries.get(child + 1).precedes(entries.get(child))) {
        child++;
      }
      if (!entries.get(child).precedes(entry)) {
        break;
      }
      hole = fill(hole, child);
    }
    entries.set(hole, entry);
    entry.index = hole;
  }

  /** Moves the entry at {@code from} into the hole, and returns the new hole. */
  private int fill(int hole, int from) {
    Entry<T> moved = entries.get(from);
    entries.set(hole, moved);
    moved.index = hole;
    return from;
  }
}
