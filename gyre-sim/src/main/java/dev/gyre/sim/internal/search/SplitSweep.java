package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Deviation;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;

/**
 * Splits the usual run's reads, one at a time, at the bytes that were not offered. It works inwards
 * from both ends, since lengths stand at the start of a message and its body at the end.
 */
final class SplitSweep {
  private static final int MOST_SPLITS = 1000;

  private final ArrayDeque<Deviation> waiting = new ArrayDeque<>();

  void plan(List<Choice> usual, Limits limits) {
    List<Choice> reads =
        usual.stream().filter(at -> at.takesAnyAmount() && !at.alternatives().isEmpty()).toList();
    int dealt = 0;
    for (int inset = 1; inset < MOST_SPLITS && waiting.size() < MOST_SPLITS; inset++) {
      for (Choice read : reads) {
        // The split before the last byte is always offered.
        int size = Collections.max(read.alternatives().keySet()) + 1;
        for (int at : inset < size - inset ? List.of(inset, size - inset) : List.<Integer>of()) {
          if (!read.alternatives().containsKey(at) && dealt++ % limits.shards() == limits.shard()) {
            waiting.add(read.deviation(at));
          }
        }
      }
    }
  }

  int size() {
    return waiting.size();
  }

  Deviation next() {
    return waiting.remove();
  }
}
