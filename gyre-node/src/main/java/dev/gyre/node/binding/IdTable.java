package dev.gyre.node.binding;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers for things that come and go by the million. A number is the cheapest thing to pass. */
final class IdTable<T> {
  private @Nullable Object[] entries = new Object[16];
  private int[] freeIds = new int[16];
  private int freeCount;
  private int size;

  /** Ids are reused, so a script's array of them stays dense. */
  int add(T entry) {
    int id = freeCount > 0 ? freeIds[--freeCount] : size++;
    if (id == entries.length) {
      entries = Arrays.copyOf(entries, 2 * id);
    }
    entries[id] = entry;
    return id;
  }

  @SuppressWarnings("unchecked") // Only add() stores.
  T get(int id) {
    return (T) requireNonNull(entries[id]);
  }

  T remove(int id) {
    T entry = get(id);
    entries[id] = null;
    if (freeCount == freeIds.length) {
      freeIds = Arrays.copyOf(freeIds, 2 * freeCount);
    }
    freeIds[freeCount++] = id;
    return entry;
  }
}
