package dev.gyre.node;

import static dev.gyre.node.Embedding.codeOf;
import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.isOnV8;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A script that passes a limit ends alone. */
class EmbeddedLimitsTest {
  private static final long LIMIT = 24 << 20;

  private static NodeRuntime.Builder small() {
    return quiet().memoryLimit(LIMIT);
  }

  private static void assertRunsOut(String code) {
    try (NodePool pool = small().buildPool(1, 1)) {
      RuntimeEndedException ending =
          failureOf(pool.eval(code, Object.class), RuntimeEndedException.class);
      assertThat(ending).hasMessageContainingAll("24 MB", "memoryLimit()");
      assertThat(ending.ranOutOfMemory()).isTrue();
      assertThat(resultOf(pool.eval("1 + 1", Integer.class))).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (let list = null; ; ) list = { list, pad: [1, 2, 3] }",
        "globalThis.all = new Map(); for (let i = 0; ; i++) try { all.set(i, 'x' + i) } catch {}",
        "const all = []; for (;;) try { all.push(Buffer.alloc(1 << 20, 1)) } catch {}",
        "const all = []; new Promise(() => setInterval(() => all.push(new Array(1e5).fill(0.5)), 1))"
      })
  void aScriptThatKeepsAllocatingEndsAlone(String code) {
    assertRunsOut(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'x'.repeat(2 ** 28).split('')",
        "[...'x'.repeat(2 ** 28)]",
        "for (let all = [], i = 0; ; i++) (i < 5e6 ? [] : all).push({ pad: new Array(100).fill(0.5) })",
        "require('vm').runInThisContext(`'x'.repeat(2 ** 28).split('')`, { timeout: 1e6 })",
        "new Uint8Array(2 ** 30).fill(1)",
        "new Array(999).fill('x'.repeat(1 << 20))",
        "for (const all = []; all.length < 999; ) all.push(new WebAssembly.Memory({ initial: 160 }))"
      })
  void oneAllocationThatV8CannotRefuseEndsOnlyItsRuntime(String code) {
    assumeTrue(isOnV8());
    assertRunsOut(code);
  }

  @Test
  void garbageAndResultsThatJavaHasTakenDoNotCount() {
    try (NodeRuntime node = small().build()) {
      for (int i = 0; i < 80; i++) {
        byte[] result =
            resultOf(
                node.eval(
                    "new Array(1e5).fill(0.5); Promise.resolve(Buffer.alloc(1 << 20))",
                    byte[].class));
        assertThat(result.length).isEqualTo(1 << 20);
      }
    }
  }

  @Test
  void aResultThatWouldSwellInJavaIsRefused() {
    try (NodeRuntime node = small().build()) {
      String code =
          "let twice = [Buffer.alloc(1 << 20)]; for (let i = 0; i < 30; i++) twice = [twice, twice]; twice";
      assertThat(failureOf(node.eval(code, Object.class), ClassCastException.class))
          .hasMessage("The result is larger than the runtime's memory limit");
    }
  }

  @Test
  void aScriptCannotMoveItsApplicationsTimeZone() {
    assumeTrue(isOnV8());
    try (NodeRuntime node = small().build()) {
      assertThat(codeOf(node, "process.env.TZ = 'Asia/Tokyo'")).isEqualTo("ERR_ACCESS_DENIED");
    }
  }

  /** The second call itself lets the first one's timer fire, and then waits for a later one. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "throw new Error('late')",
        "Promise.reject(new Error('late'))",
        "process.exit(3)",
        "for (;;);",
        "Promise.resolve().then(() => { for (;;); })",
        "for (let list = null; ; ) list = { list, pad: [1, 2, 3] }"
      })
  void whatOneCallLeavesBehindDoesNotFailTheNext(String misdeed) {
    boolean loops = misdeed.contains("(;;)");
    try (NodePool pool = small().callTimeout(Duration.ofSeconds(loops ? 2 : 100)).buildPool(1, 1)) {
      String first =
          "globalThis.stage = 'left'; const t = setInterval(() => { if (stage === 'due') { stage = 'over'; clearInterval(t); "
              + misdeed
              + " } }, 1); 1";
      String second =
          "stage = 'due'; new Promise((done) => setInterval(() => stage === 'over' && setImmediate(done, 'fine'), 1))";
      resultOf(pool.eval(first, Integer.class));

      assertThat(resultOf(pool.eval(second, String.class))).isEqualTo("fine");
      assertThat(resultOf(pool.eval("typeof stage", String.class))).isEqualTo("undefined");
      assertThat(pool.stats().replacements()).isEqualTo(1);
    }
  }

  @Test
  void aLaterCallStillAnswersForItsOwnWorkAndThePoolCountsIt() {
    try (NodePool pool = small().callTimeout(Duration.ofSeconds(1)).buildPool(1, 0)) {
      resultOf(pool.eval("1", Integer.class));
      String throwing = "new Promise(() => setTimeout(() => { throw new Error('mine') }))";
      assertThat(failureOf(pool.eval(throwing, Object.class), RuntimeEndedException.class))
          .hasMessageContaining("mine");
      resultOf(pool.eval("1", Integer.class));
      CompletableFuture<Object> endless = pool.eval("for (;;);", Object.class);
      failureOf(pool.eval("1", Integer.class), RejectedExecutionException.class);
      failureOf(endless, TimeoutException.class);

      PoolStats stats = pool.stats();
      assertThat(List.of(stats.calls(), stats.failures(), stats.rejections(), stats.replacements()))
          .containsExactly(4L, 2L, 1L, 2L);
      assertThat(stats.callTime()).isGreaterThan(Duration.ofSeconds(1));
    }
  }
}
