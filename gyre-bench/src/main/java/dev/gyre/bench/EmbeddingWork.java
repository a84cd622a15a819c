package dev.gyre.bench;

import dev.gyre.node.NodeModule;
import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What embedding costs: {@code EmbeddingWork gyre|child|javet WORK FOLDER}. */
public final class EmbeddingWork {
  private static final int CALLS = 50_000;
  private static final int PAGES = 2_000;
  private static final int RUNTIMES = 50;

  /** One runtime, with {@code embedded.js} loaded. */
  interface Embedded extends AutoCloseable {
    Object call(String function, Object argument);

    @Override
    void close();
  }

  private EmbeddingWork() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Path.of(args[2]).toAbsolutePath();
    Path packages = Path.of("target/packages").toAbsolutePath();
    NodeRuntime.Builder builder =
        NodeRuntime.builder()
            .root(folder)
            .allowRead(packages)
            .env("NODE_ENV", "production")
            .startTimeout(Duration.ofHours(1));
    if (args[0].equals("child")) {
      builder.inChildProcess();
    }
    Supplier<Embedded> runtimes =
        () -> args[0].equals("javet") ? new JavetPeer(folder) : onGyre(builder.build());
    switch (args[1]) {
      case "call" -> printCall(runtimes);
      case "page" -> printPage(runtimes, packages);
      case "start" -> printStart(runtimes, args[0].equals("child") ? 1 : RUNTIMES);
      case "churn" -> printChurn(runtimes);
      default -> throw new IllegalArgumentException("There is no work named " + args[1]);
    }
  }

  private static Embedded onGyre(NodeRuntime node) {
    NodeModule module = node.module("./embedded.js");
    return new Embedded() {
      @Override
      public Object call(String function, Object argument) {
        return module.call(function, Object.class, argument).join();
      }

      @Override
      public void close() {
        node.close();
      }
    };
  }

  private static void step(Embedded runtime, int count) {
    if (!runtime
        .call("step", Map.of("name", "a", "count", count))
        .equals(Map.of("name", "a", "count", count + 1))) {
      throw new IllegalStateException("A call gave the wrong answer for " + count);
    }
  }

  private static void printCall(Supplier<Embedded> runtimes) throws InterruptedException {
    try (Embedded runtime = runtimes.get()) {
      Workload.printCost(
          System::nanoTime,
          CALLS,
          2,
          () -> IntStream.range(0, CALLS).forEach(n -> step(runtime, n)));
    }
  }

  private static void printPage(Supplier<Embedded> runtimes, Path packages)
      throws InterruptedException {
    try (Embedded runtime = runtimes.get()) {
      runtime.call("loadReact", packages.toString());
      Workload.printCost(
          () -> System.nanoTime() / 1000,
          PAGES,
          2,
          () -> {
            for (int n = 0; n < PAGES; n++) {
              if (!runtime.call("page", "Page " + n).toString().contains("Item 99")) {
                throw new IllegalStateException("A page is incomplete");
              }
            }
          });
    }
  }

  /** Microseconds to start a runtime, have it answer a call, and close it. */
  private static void printStart(Supplier<Embedded> runtimes, int count)
      throws InterruptedException {
    Workload.printCost(
        () -> System.nanoTime() / 1000,
        count,
        2,
        () -> IntStream.range(0, count).forEach(n -> useOnce(runtimes)));
  }

  private static void printChurn(Supplier<Embedded> runtimes) throws IOException {
    for (int count : List.of(10_000, 30_000, 30_000, 30_000)) {
      for (int done = 0; done < count; done += 1000) {
        IntStream.range(0, 1000).parallel().forEach(n -> useOnce(runtimes));
        // Otherwise the figure would only show the old generation filling with garbage.
        System.gc();
      }
      System.out.println(MemoryUse.residentMegabytes(ProcessHandle.current().pid()));
    }
  }

  private static void useOnce(Supplier<Embedded> runtimes) {
    try (Embedded runtime = runtimes.get()) {
      step(runtime, 0);
    }
  }
}
