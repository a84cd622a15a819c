package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.JSAgentWaiterList.WaiterRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Settles the promises of {@code Atomics.waitAsync}. GraalJS queues a wait when it is notified or
 * has a time limit, but wakes nobody, so its private queue is replaced by one that wakes the loop.
 * As in Node, a wait does not keep the loop alive.
 */
final class AsyncWaits extends ConcurrentLinkedDeque<WaiterRecord> {
  private final GraalEngine engine;
  private final Map<WaiterRecord, Runnable> timerCancellers = new HashMap<>();

  AsyncWaits(GraalEngine engine) {
    this.engine = engine;
  }

  /** Called on the waiting thread for a time limit, and on any thread for a notification. */
  @Override
  public void push(WaiterRecord wait) {
    if (!wait.isNotified()) {
      takeOverLimit(wait);
      return;
    }
    super.push(wait);
    engine.host.post(() -> settle(wait));
  }

  /** GraalJS tells of a notification only if the wait has no limit, so the loop keeps the limit. */
  private void takeOverLimit(WaiterRecord wait) {
    Duration limit = Duration.ofMillis((long) Math.min(wait.getTimeout(), Integer.MAX_VALUE));
    GraalInternals.setLimit(wait, Double.POSITIVE_INFINITY);
    timerCancellers.put(wait, engine.host.postAfter(limit, () -> expire(wait)));
  }

  private void expire(WaiterRecord wait) {
    wait.getWaiterListEntry().enterCriticalSection();
    try {
      if (!wait.isNotified()) {
        GraalInternals.setLimit(wait, 0);
        super.push(wait);
      }
    } finally {
      wait.getWaiterListEntry().leaveCriticalSection();
    }
    settle(wait);
  }

  private void settle(WaiterRecord wait) {
    Runnable cancelTimer = timerCancellers.remove(wait);
    if (cancelTimer != null) {
      cancelTimer.run();
    }
    if (!engine.silenced) {
      engine.agent.processAllPromises(/* processWeakRefs= */ false);
    }
  }
}
