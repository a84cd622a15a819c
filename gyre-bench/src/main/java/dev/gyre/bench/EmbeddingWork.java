package dev.gyre.bench;

import dev.gyre.node.NodeModule;
import dev.gyre.node.NodePool;
import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * What embedding costs: a call there and back, and a further runtime. Takes the work and a folder.
 */
public final class EmbeddingWork {
  private static final int WARM_CALLS = 300_000;
  private static final int CALLS = 200_000;
  private static final int WARM_RUNTIMES = 200;
  private static final int RUNTIMES = 100;

  private EmbeddingWork() {}

  public static void main(String[] args) throws IOException {
    NodeRuntime.Builder builder =
        NodeRuntime.builder().root(Path.of(args[1])).callTimeout(Duration.ofSeconds(10));
    switch (args[0]) {
      case "churn" ->
          printChurn(builder.callTimeout(Duration.ofHours(1)).startTimeout(Duration.ofHours(1)));
      case "runtime" -> {
        try (NodeRuntime node = builder.build()) {
          printRoundTrip(node.module("./increment.js"));
        }
      }
      case "pool" -> {
        try (NodePool pool = builder.buildPool(2, 16)) {
          printRoundTrip(pool.module("./increment.js"));
        }
      }
      case "start" -> printStart(builder);
      default -> throw new IllegalArgumentException("There is no work named " + args[0]);
    }
  }

  private static void printChurn(NodeRuntime.Builder builder) throws IOException {
    for (int runtimes : List.of(10_000, 30_000, 30_000, 30_000)) {
      IntStream.range(0, runtimes).parallel().forEach(i -> startAndCall(builder).close());
      System.out.println(MemoryUse.residentMegabytes(ProcessHandle.current().pid()));
    }
  }

  private static void printRoundTrip(NodeModule module) {
    printRoundTrip(n -> module.call("increment", Integer.class, n));
  }

  private static void printRoundTrip(IntFunction<CompletableFuture<Integer>> increment) {
    countTo(WARM_CALLS, increment);
    long start = System.nanoTime();
    countTo(CALLS, increment);
    System.out.println((double) (System.nanoTime() - start) / CALLS);
  }

  private static void countTo(int limit, IntFunction<CompletableFuture<Integer>> increment) {
    for (int n = 0; n < limit; n++) {
      if (increment.apply(n).join() != n + 1) {
        throw new IllegalStateException("A call gave the wrong answer for " + n);
      }
    }
  }

  /**
   * Prints milliseconds until a runtime has answered its first call, and megabytes of heap held.
   */
  private static void printStart(NodeRuntime.Builder builder) {
    for (int i = 0; i < WARM_RUNTIMES; i++) {
      startAndCall(builder).close();
    }
    long heapBefore = usedHeap();
    List<NodeRuntime> open = new ArrayList<>();
    long start = System.nanoTime();
    for (int i = 0; i < RUNTIMES; i++) {
      open.add(startAndCall(builder));
    }
    double millis = (System.nanoTime() - start) / 1e6 / RUNTIMES;
    System.out.println(millis + " " + (usedHeap() - heapBefore) / 1e6 / RUNTIMES);
    open.forEach(NodeRuntime::close);
  }

  private static NodeRuntime startAndCall(NodeRuntime.Builder builder) {
    NodeRuntime node = builder.build();
    countTo(1, n -> node.module("./increment.js").call("increment", Integer.class, n));
    return node;
  }

  private static long usedHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
