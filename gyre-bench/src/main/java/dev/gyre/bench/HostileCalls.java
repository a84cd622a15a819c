package dev.gyre.bench;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.gyre.node.NodePool;
import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Makes hostile calls to a pool while good ones go on: {@code HostileCalls COUNT}. Prints what the
 * host holds before and after, and fails if a good call does.
 */
public final class HostileCalls {
  private static final int RUNTIMES = 3;
  private static final List<String> HOSTILE =
      List.of(
          "for (const all = []; ; ) all.push({ at: all.length, pad: new Array(100).fill(0.5) })",
          "for (const all = []; ; ) all.push(Buffer.alloc(1 << 20, 1))",
          "'x'.repeat(2 ** 28).split('').length",
          "for (const { port1 } = new MessageChannel(); ; ) port1.postMessage(Buffer.alloc(1 << 20))",
          "for (const all = []; ; ) all.push(require('zlib').createGzip())",
          "for (;;);",
          "(function again() { process.nextTick(again) })()",
          "(function deeper() { return deeper() + 1 })()",
          "process.exit(3)",
          "for (;;) console.log('x'.repeat(1000))",
          "setTimeout(() => { throw new Error('late') }, 5), 1",
          "setTimeout(() => process.exit(4), 5), 1",
          "setTimeout(() => { for (;;); }, 5), 1");

  private final NodePool pool;
  private final AtomicLong good = new AtomicLong();
  private final AtomicLong failed = new AtomicLong();

  private HostileCalls(NodePool pool) {
    this.pool = pool;
  }

  public static void main(String[] args) throws IOException {
    NodeRuntime.Builder builder =
        NodeRuntime.builder()
            .callTimeout(Duration.ofMillis(500))
            .stdout(OutputStream.nullOutputStream())
            .stderr(OutputStream.nullOutputStream());
    long failures;
    try (NodePool pool = builder.buildPool(RUNTIMES, RUNTIMES)) {
      HostileCalls calls = new HostileCalls(pool);
      System.out.println(
          "| hostile | good | failed | heap MB | resident MB | threads | descriptors |");
      int warmUp = 3 * HOSTILE.size();
      calls.endure(warmUp);
      calls.report(warmUp);
      calls.endure(Integer.parseInt(args[0]));
      calls.report(warmUp + Integer.parseInt(args[0]));
      failures = calls.failed.get();
    }
    System.exit(failures == 0 ? 0 : 1);
  }

  private void endure(int count) {
    AtomicInteger next = new AtomicInteger();
    Runnable attack =
        () -> {
          for (int n = next.getAndIncrement(); n < count; n = next.getAndIncrement()) {
            pool.eval(HOSTILE.get(n % HOSTILE.size()), Void.class)
                .exceptionally(expected -> null)
                .join();
          }
        };
    try (ExecutorService attackers = Executors.newCachedThreadPool()) {
      IntStream.range(1, RUNTIMES).forEach(n -> attackers.execute(attack));
      while (next.get() < count) {
        callWell();
      }
    }
  }

  private void callWell() {
    long n = good.incrementAndGet();
    String code =
        "require('timers/promises').setTimeout(10, JSON.stringify({ n: %d }))".formatted(n);
    String answer = pool.eval(code, String.class).exceptionally(Throwable::toString).join();
    if (!answer.equals("{\"n\":" + n + "}")) {
      failed.incrementAndGet();
      System.err.println("A good call gave " + answer);
    }
  }

  private void report(int hostile) throws IOException {
    for (int round = 0; round < 100; round++) { // Until what was ended has been released.
      callWell();
    }
    System.gc();
    System.out.printf(
        "| %,d | %,d | %d | %.0f | %.0f | %d | %d |%n",
        hostile,
        good.get(),
        failed.get(),
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6,
        MemoryUse.residentMegabytes(ProcessHandle.current().pid()),
        Thread.getAllStackTraces().keySet().stream()
            .filter(it -> !it.getName().startsWith("pool-"))
            .count(),
        ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class)
            .getOpenFileDescriptorCount());
  }
}
