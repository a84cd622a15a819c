package dev.gyre.sim;

import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.Work;
import java.util.ArrayDeque;
import java.util.List;

/** A pool that takes no time: all work submitted before a poll is done and reported in it. */
final class VirtualPool implements Pool {
  private final ArrayDeque<Work> waiting = new ArrayDeque<>();
  private final ArrayDeque<Work> finished = new ArrayDeque<>();

  @Override
  public void submit(Work work) {
    waiting.add(work);
  }

  @Override
  public boolean cancel(Work work) {
    return waiting.remove(work) && finished.add(work);
  }

  @Override
  public List<Work> waiting() {
    return List.copyOf(waiting);
  }

  /** Returns whether there was anything to report. */
  boolean performAndReport() {
    for (Work work = waiting.poll(); work != null; work = waiting.poll()) {
      work.perform();
      finished.add(work);
    }
    int count = finished.size();
    for (int i = 0; i < count; i++) {
      finished.remove().report();
    }
    return count > 0;
  }
}
