package dev.gyre.engine.graal;

import com.oracle.truffle.api.ThreadLocalAction;
import com.sun.management.ThreadMXBean;
import dev.gyre.engine.Limits;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Holds a world to its limit on a heap that it shares with everything else. What its thread has
 * allocated says when it could be past the limit, and weighing what it holds says whether it is.
 */
final class MemoryLimit {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  /** GraalJS keeps shared memory there, and the JVM does not say which thread took it. */
  private static final BufferPoolMXBean DIRECT_BUFFERS =
      ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
          .filter(pool -> pool.getName().equals("direct"))
          .findFirst()
          .orElseThrow();

  /** While the heap has room, weighing takes at most one part in so many of a world's time. */
  private static final int PARTS_OF_TIME = 20;

  private static final double CROWDED = 0.6;
  private static final double NEARLY_FULL = 0.85;
  private static final double FULL = 0.93;

  /** A world that holds more than this share of a nearly full heap is ended, whatever its limit. */
  private static final int SHARES_OF_HEAP = 16;

  private final GraalEngine engine;

  @SuppressWarnings("deprecation") // Its successor needs Java 19.
  private final long threadId = Thread.currentThread().getId();

  /** What the ledger has seen go by since the last weighing, perhaps outside the heap. */
  private final AtomicLong suspectedBytes = new AtomicLong();

  private volatile boolean hasUsedLedger;
  private boolean hasStruck;

  // The world's thread writes these, and then clears isWeighing.
  private long allocatedBefore = THREADS.getThreadAllocatedBytes(threadId);
  private long leastDirectBytes = DIRECT_BUFFERS.getMemoryUsed();
  private long roomBytes;
  private long notBeforeNanos = System.nanoTime();
  private volatile boolean isWeighing;

  MemoryLimit(GraalEngine engine) {
    if (allocatedBefore < 0) {
      throw new IllegalStateException(
          "A memory limit needs the JVM to count what each thread allocates");
    }
    this.engine = engine;
    this.roomBytes = engine.ledger.limitBytes();
  }

  /** Safe from any thread. */
  void suspect(long bytes) {
    suspectedBytes.addAndGet(bytes);
    hasUsedLedger = true;
  }

  /** The C library would keep a greedy script's compressors for itself, once for each thread. */
  void giveBackNativeMemory() {
    if (hasStruck && hasUsedLedger) {
      try {
        var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        ManagementFactory.getPlatformMBeanServer()
            .invoke(commands, "systemTrimNativeHeap", null, null);
      } catch (JMException notGlibc) {
        // Only the JVMs that need the command have it.
      }
    }
  }

  /** Called by the watch, on its own thread. */
  @SuppressWarnings("FutureReturnValueIgnored") // The action's only outcome is its throw.
  void look() {
    if (isWeighing || !isSuspect()) {
      return;
    }
    ThreadLocalAction weighing =
        new ThreadLocalAction(/* hasSideEffects= */ true, /* synchronous= */ false) {
          @Override
          protected void perform(Access access) {
            weigh();
          }
        };
    isWeighing = true;
    try {
      engine.realm.getEnv().submitThreadLocal(null, weighing);
    } catch (IllegalStateException worldIsClosing) {
      // It holds nothing any more.
    }
  }

  private boolean isSuspect() {
    long allocated = THREADS.getThreadAllocatedBytes(threadId) - allocatedBefore;
    long direct = DIRECT_BUFFERS.getMemoryUsed();
    leastDirectBytes = Math.min(leastDirectBytes, direct);
    long outside = suspectedBytes.get() + direct - leastDirectBytes;
    if (outside > roomBytes + engine.ledger.limitBytes()) {
      return true; // Memory outside the heap would never make it crowded.
    } else if (allocated + outside > roomBytes) {
      return System.nanoTime() - notBeforeNanos > 0 || heapShareInUse() > CROWDED;
    }
    return allocated > shareOfHeap() && heapShareInUse() > NEARLY_FULL;
  }

  private void weigh() {
    if (engine.silenced) {
      return;
    }
    long limitBytes = engine.ledger.limitBytes();
    long held;
    boolean isOver;
    // Weighing takes memory too, and a world that waits its turn allocates nothing.
    synchronized (MemoryLimit.class) {
      long start = System.nanoTime();
      held = Weighing.of(engine, limitBytes);
      notBeforeNanos = start + (System.nanoTime() - start) * PARTS_OF_TIME;
      isOver = held > limitBytes || crowdsOthersOut(held);
    }
    roomBytes = Math.max(limitBytes - held, limitBytes / 8);
    allocatedBefore = THREADS.getThreadAllocatedBytes(threadId);
    leastDirectBytes = DIRECT_BUFFERS.getMemoryUsed();
    suspectedBytes.set(0);
    isWeighing = false;
    if (isOver) {
      hasStruck = true;
      engine.ledger.makeRoom();
      throw new Limits.HeapExhausted();
    }
  }

  /** A full heap also ends a world whose memory cannot be weighed, such as compiled code. */
  private static boolean crowdsOthersOut(long held) {
    double bar = held > shareOfHeap() ? NEARLY_FULL : FULL;
    if (heapShareInUse() <= bar) {
      return false;
    }
    System.gc();
    return heapShareInUse() > bar;
  }

  private static long shareOfHeap() {
    return Runtime.getRuntime().maxMemory() / SHARES_OF_HEAP;
  }

  private static double heapShareInUse() {
    Runtime jvm = Runtime.getRuntime();
    return (double) (jvm.totalMemory() - jvm.freeMemory()) / jvm.maxMemory();
  }
}
