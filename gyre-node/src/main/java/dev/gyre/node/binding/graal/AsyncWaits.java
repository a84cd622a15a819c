package dev.gyre.node.binding.graal;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSAgentWaiterList.WaiterRecord;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import dev.gyre.node.runtime.NodeInstance;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.RejectedExecutionException;

/**
 * Settles the promises of {@code Atomics.waitAsync}. GraalJS queues a wait when it is notified or
 * has a time limit, but wakes nobody, so its private queue is replaced by one that wakes the loop.
 * As in Node, a wait does not keep the loop alive.
 */
public final class AsyncWaits extends ConcurrentLinkedDeque<WaiterRecord> {
  private final EventLoop loop;
  private final GraalEngine engine;
  private final Map<WaiterRecord, Timeout> timers = new HashMap<>();

  private AsyncWaits(NodeInstance node) {
    this.loop = node.loop();
    this.engine = (GraalEngine) node.engine();
  }

  /** Does nothing the second time. */
  public static void install(NodeInstance node) {
    AsyncWaits waits = new AsyncWaits(node);
    try {
      Field queue = JSAgent.class.getDeclaredField("waitAsyncJobsQueue");
      queue.setAccessible(true);
      if (queue.get(waits.engine.agent) instanceof Deque<?> earlier
          && !(earlier instanceof AsyncWaits)) {
        queue.set(waits.engine.agent, waits);
        earlier.forEach(wait -> waits.push((WaiterRecord) wait));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This is not the version of GraalJS that Gyre was built for", e);
    }
  }

  /** Called on the waiting thread for a time limit, and on any thread for a notification. */
  @Override
  public void push(WaiterRecord wait) {
    if (!wait.isNotified()) {
      takeOverLimit(wait);
      return;
    }
    super.push(wait);
    try {
      loop.execute(() -> settle(wait));
    } catch (RejectedExecutionException waiterHasEnded) {
      clear();
    }
  }

  /** GraalJS tells of a notification only if the wait has no limit, so the loop keeps the limit. */
  private void takeOverLimit(WaiterRecord wait) {
    Duration limit = Duration.ofMillis((long) Math.min(wait.getTimeout(), Integer.MAX_VALUE));
    setLimit(wait, Double.POSITIVE_INFINITY);
    Timeout timer = loop.setTimeout(limit, () -> expire(wait));
    timer.unref();
    timers.put(wait, timer);
  }

  private void expire(WaiterRecord wait) {
    wait.getWaiterListEntry().enterCriticalSection();
    try {
      if (!wait.isNotified()) {
        setLimit(wait, 0);
        super.push(wait);
      }
    } finally {
      wait.getWaiterListEntry().leaveCriticalSection();
    }
    settle(wait);
  }

  private static void setLimit(WaiterRecord wait, double millis) {
    try {
      Field limit = WaiterRecord.class.getDeclaredField("timeout");
      limit.setAccessible(true);
      limit.setDouble(wait, millis);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This is not the version of GraalJS that Gyre was built for", e);
    }
  }

  private void settle(WaiterRecord wait) {
    Timeout timer = timers.remove(wait);
    if (timer != null) {
      timer.cancel();
    }
    if (!engine.silenced) {
      engine.agent.processAllPromises(/* processWeakRefs= */ false);
    }
  }
}
