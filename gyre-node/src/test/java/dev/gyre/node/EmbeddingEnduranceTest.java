package dev.gyre.node;

import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** At full size: {@code -Dgyre.calls=100000 -Dgyre.runtimes=1000}. */
@EnabledOnOs(OS.LINUX)
class EmbeddingEnduranceTest {
  private static final int CALLS = Integer.getInteger("gyre.calls", 3000);
  private static final int RUNTIMES = Integer.getInteger("gyre.runtimes", 30);
  private static final int THREADS = 16;
  private static final int FAULT_EVERY = 1000;

  /** A runtime that stayed reachable would hold about a megabyte. */
  private static final long HEAP_SLACK_BYTES = 8 << 20;

  private record Level(long threads, int descriptors, long heapBytes) {
    static Level now() {
      // The serial collector leaves dead objects in place, except in every fourth collection.
      long heapBytes = Long.MAX_VALUE;
      for (int i = 0; i < 4; i++) {
        System.gc();
        heapBytes =
            Math.min(heapBytes, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
      }
      return new Level(
          Thread.getAllStackTraces().keySet().stream()
              .filter(it -> it.getName().startsWith("gyre-"))
              .count(),
          Objects.requireNonNull(new File("/proc/self/fd").list()).length,
          heapBytes);
    }

    void assertReturnedTo(Level start) {
      System.out.println("From " + start + " to " + this);
      assertThat(threads).isLessThanOrEqualTo(start.threads);
      assertThat(descriptors).isLessThanOrEqualTo(start.descriptors);
      assertThat(heapBytes).isLessThan(start.heapBytes + HEAP_SLACK_BYTES);
    }
  }

  private NodeRuntime.Builder builder;

  @BeforeEach
  void writeModule(@TempDir Path root) throws IOException {
    Files.writeString(
        root.resolve("work.js"),
        """
        const fs = require('fs');
        exports.plain = (n) => n * 2;
        exports.promised = async (n) => n * 2;
        exports.throws = (n) => { throw Object.assign(new Error('no'), { code: `E${n}` }); };
        exports.hangs = () => { fs.openSync(__filename); for (;;); };
        exports.exits = () => { fs.openSync(__filename); process.exit(9); };
        exports.holds = async () => {
          setInterval(() => {}, 1e6);
          await require('events').once(require('net').createServer().listen(0), 'listening');
          return (await fs.promises.open(__filename)).fd;
        };
        """);
    builder = quiet().root(root).preload("./work.js").allowListen("127.0.0.1", 0);
  }

  @Test
  void aPoolAnswersEveryCallAndLeavesNothing() throws Exception {
    builder.callTimeout(Duration.ofSeconds(2));
    callThroughPool(FAULT_EVERY * 3); // Loads the classes and code that stay.
    Level start = Level.now();
    callThroughPool(CALLS);
    Level.now().assertReturnedTo(start);
  }

  private void callThroughPool(int calls) throws Exception {
    AtomicInteger numbers = new AtomicInteger();
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try (NodePool pool = builder.buildPool(4, THREADS)) {
      NodeModule work = pool.module("./work.js");
      Callable<Integer> caller =
          () -> {
            int made = 0;
            for (int n = numbers.getAndIncrement();
                n < calls;
                n = numbers.getAndIncrement(), made++) {
              callAndCheck(work, n);
            }
            return made;
          };
      int answered = 0;
      for (Future<Integer> thread : threads.invokeAll(Collections.nCopies(THREADS, caller))) {
        answered += thread.get();
      }
      assertThat(answered).isEqualTo(calls);
    } finally {
      threads.shutdown();
    }
  }

  private static void callAndCheck(NodeModule work, int n) {
    if (n % FAULT_EVERY != 0) {
      assertThat(resultOf(work.call(n % 2 == 0 ? "plain" : "promised", int.class, n)))
          .isEqualTo(n * 2);
      return;
    }
    switch (n / FAULT_EVERY % 3) {
      case 0 ->
          assertThat(failureOf(work.call("throws", int.class, n), JavaScriptException.class).code())
              .isEqualTo("E" + n);
      case 1 -> failureOf(work.call("hangs", int.class), TimeoutException.class);
      default ->
          assertThat(
                  failureOf(work.call("exits", int.class), RuntimeEndedException.class).exitCode())
              .hasValue(9);
    }
  }

  @Test
  void runtimesThatAreOpenedAndClosedLeaveNothing() {
    openAndClose(3);
    Level start = Level.now();
    openAndClose(RUNTIMES);
    Level.now().assertReturnedTo(start);
  }

  private void openAndClose(int runtimes) {
    for (int i = 0; i < runtimes; i++) {
      try (NodeRuntime node = builder.build()) {
        assertThat(resultOf(node.module("./work.js").call("holds", int.class))).isGreaterThan(2);
      }
    }
  }
}
