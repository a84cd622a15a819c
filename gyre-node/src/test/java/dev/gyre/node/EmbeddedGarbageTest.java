package dev.gyre.node;

import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.isOnV8;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static dev.gyre.node.Embedding.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the application or a worker has finished with never ends a runtime. */
class EmbeddedGarbageTest {
  private static final int MEGABYTES = 80;

  interface Makers {
    IntSupplier closure();

    InputStream stream();

    int await(CompletableFuture<byte[]> bytes);
  }

  private static NodeRuntime.Builder small() {
    return quiet().allowWorkers().memoryLimit(24 << 20);
  }

  private static Makers makers(NodeRuntime node, String megabyte) {
    String code =
        """
      ({
        closure() { const held = %s; return () => held.length },
        stream: () => require('stream').Readable.from([Buffer.alloc(2 ** 20)]),
        await: async (bytes) => (await bytes).length,
      })
      """
            .formatted(megabyte);
    return resultOf(node.eval(code, Makers.class));
  }

  @ParameterizedTest
  @CsvSource({
    "Buffer.alloc(2 ** 20), false",
    "new Array(2 ** 17).fill(0.5), false",
    "Buffer.alloc(2 ** 20), true"
  })
  void functionsThatJavaHasDropped(String megabyte, boolean inChild) {
    assumeTrue(isOnV8());
    try (NodeRuntime node = (inChild ? small().inChildProcess() : small()).build()) {
      Makers makers = makers(node, megabyte);
      IntSupplier first = makers.closure();
      for (int i = 0; i < MEGABYTES; i++) {
        assertThat(makers.closure().getAsInt()).isEqualTo(first.getAsInt());
      }
    }
  }

  @Test
  void functionsThatJavaStillHoldsDoCount() {
    assumeTrue(isOnV8());
    try (NodeRuntime node = small().build()) {
      Makers makers = makers(node, "Buffer.alloc(2 ** 20)");
      assertThatThrownBy(() -> Stream.generate(makers::closure).limit(MEGABYTES).toList())
          .isInstanceOf(RuntimeEndedException.class)
          .hasMessageContaining("memoryLimit()");
    }
  }

  @Test
  void closedStreamsAndSettledFutures() throws IOException {
    try (NodeRuntime node = small().build()) {
      Makers makers = makers(node, "[]");
      List<Object> stillHeld = new ArrayList<>();
      for (int i = 0; i < MEGABYTES; i++) {
        try (InputStream stream = makers.stream()) {
          assertThat(stream.read()).isZero();
          stillHeld.add(stream);
        }
        assertThat(makers.await(CompletableFuture.completedFuture(new byte[1 << 20])))
            .isEqualTo(1 << 20);
      }
      assertThat(stillHeld).hasSize(MEGABYTES);
    }
  }

  private static String withWorkers(NodeRuntime node, String body) {
    return text(
        node,
        """
        const { Worker } = require('worker_threads'), { once } = require('events');
        const start = (code, workerData) =>
          new Worker(`const { parentPort } = require('worker_threads'); ${code}`, { eval: true, workerData });
        (async () => { %s })()
        """
            .formatted(body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const b = new ArrayBuffer(2 ** 22); worker.postMessage(b, [b])",
        "worker.postMessage(new SharedArrayBuffer(2 ** 22))",
        "worker.postMessage(new SharedArrayBuffer(2 ** 22, { maxByteLength: 2 ** 23 }))"
      })
  void buffersThatAWorkerHasDropped(String send) {
    try (NodeRuntime node = small().build()) {
      String body =
          """
          const worker = start(`parentPort.on('message', (b) => parentPort.postMessage(b.byteLength))`);
          let total = 0;
          for (let i = 0; i < 20; i++) { %s; total += (await once(worker, 'message'))[0] }
          return `${total / 2 ** 20}`
          """
              .formatted(send);
      assertThat(withWorkers(node, body)).isEqualTo("80");
    }
  }

  @Test
  void whatWorkersWereGivenCountsForThem() {
    assumeTrue(isOnV8());
    try (NodeRuntime node = small().build()) {
      String body =
          """
          let total = 0;
          for (let i = 0; i < 6; i++) {
            const worker = start(`parentPort.on('message', (b) => parentPort.postMessage((globalThis.b = b).byteLength))`,
              'x'.repeat(2 ** 22));
            const b = new ArrayBuffer(2 ** 23);
            worker.postMessage(b, [b]);
            total += (await once(worker, 'message'))[0];
          }
          return `${total / 2 ** 20}`
          """;
      assertThat(withWorkers(node, body)).isEqualTo("48");
    }
  }

  @Test
  void aWorkerThatOverflowsLeavesItsParentsLimitAsItWas() {
    try (NodeRuntime node = small().build()) {
      String body =
          """
          const worker = start(`const { port1 } = (globalThis.c = new MessageChannel());
            for (let i = 0; i < 40; i++) port1.postMessage(Buffer.alloc(2 ** 20))`);
          return (await once(worker, 'error'))[0].code
          """;
      assertThat(withWorkers(node, body)).isEqualTo("ERR_WORKER_OUT_OF_MEMORY");
      String greedy = "require('crypto').createHash('shake128', { outputLength: 2 ** 25 }); 1";
      assertThat(failureOf(node.eval(greedy, Object.class), RuntimeEndedException.class))
          .hasMessageContaining("24 MB");
    }
  }

  /** A timer of the first call has run last, so the failure could pass for that one's. */
  @Test
  void aCallWhoseOwnResultPassesTheLimitFailsAtOnce() {
    assumeTrue(isOnV8());
    try (NodePool pool = small().callTimeout(Duration.ofHours(1)).buildPool(1, 1)) {
      resultOf(pool.eval("setInterval(() => globalThis.finish?.(), 1); 1", Integer.class));
      String code =
          "new Promise((done) => { globalThis.finish = () => done(new Array(99).fill('x'.repeat(2 ** 20))) })";
      assertThat(failureOf(pool.eval(code, Object.class), RuntimeEndedException.class))
          .hasMessageContaining("memoryLimit()");
    }
  }
}
