package dev.gyre.sim.internal.search;

/**
 * A set of hashes that grows to a limit. It starts small, since a suite has a search for each test.
 * It may forget a hash, which only costs some runs.
 */
final class Hashes {
  private static final int MOST_SLOT_BITS = 18;
  private static final int PROBES = 8;

  private int slotBits = 6;
  private long[] slots = new long[1 << slotBits];
  private int added;

  boolean add(long hash) {
    if (added > slots.length / 4 && slotBits < MOST_SLOT_BITS) {
      grow();
    }
    int first = (int) (hash >>> (Long.SIZE - slotBits));
    int slot = first;
    for (int probe = 0; probe < PROBES; probe++) {
      slot = (first + probe) % slots.length;
      if (slots[slot] == 0) {
        break;
      } else if (slots[slot] == hash) {
        return false;
      }
    }
    slots[slot] = hash;
    added++;
    return true;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[1 << ++slotBits];
    added = 0;
    for (long hash : old) {
      if (hash != 0) {
        add(hash);
      }
    }
  }
}
