package dev.gyre.node;

import static dev.gyre.node.Embedding.codeOf;
import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static dev.gyre.node.Embedding.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedLifeTest {
  private static final String FOR_EVER = "new Promise(() => {})";

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) {}",
        "for (;;) try { for (;;); } catch {} finally { continue; }",
        "(function tick() { process.nextTick(tick); })()",
        "(function job() { queueMicrotask(job); })()",
        "(async () => { for (;;) await null; })()",
        "new Promise(function turn() { setImmediate(turn); })",
        FOR_EVER,
        "/(a+)+\\1b/.test('a'.repeat(99))",
        "({ get a() { for (;;); } })",
        "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
        "require('block')()",
        "require('child_process').execFileSync('sleep', ['600'])"
      })
  void theTimeLimitStopsAndReleases(String code) {
    Callable<Object> block = () -> new CompletableFuture<>().get();
    CompletableFuture<Thread> thread = new CompletableFuture<>();
    NodeRuntime.Builder builder =
        quiet().callTimeout(Duration.ofMillis(200)).allowProcesses().allowEnv("PATH");
    builder
        .module("block", block)
        .module("note", (Runnable) () -> thread.complete(Thread.currentThread()));
    try (NodeRuntime node =
        builder
            .root(preload("require('note')(); require('child_process')"))
            .preload("./first.js")
            .build()) {
      failureOf(node.eval(code, Object.class), TimeoutException.class);
      assertThat(node.isOpen()).isFalse();
      assertThat(failureOf(node.eval("1", int.class), RuntimeEndedException.class))
          .hasCauseInstanceOf(TimeoutException.class);
    }
    assertThat(resultOf(thread).isAlive()).isFalse();
  }

  private Path preload(String code) {
    try {
      Files.writeString(root.resolve("first.js"), code);
      return root;
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void aCallBehindAStuckProgramTimesOutToo() {
    CompletableFuture<String> spinning = new CompletableFuture<>();
    String code = "require('go').signal.then(() => { require('spinning')('yes'); for (;;); }); 0";
    CompletableFuture<String> go = new CompletableFuture<>();
    try (NodeRuntime node =
        quiet()
            .root(preload(code))
            .preload("./first.js")
            .callTimeout(Duration.ofMillis(50))
            .module("go", Map.of("signal", go))
            .module("spinning", (Consumer<String>) spinning::complete)
            .build()) {
      go.complete("now");
      resultOf(spinning);
      failureOf(node.eval("1", int.class), TimeoutException.class);
    }
  }

  @Test
  void cancellingAWaitingCallDropsItAndARunningOneStopsTheRuntime() {
    CompletableFuture<String> began = new CompletableFuture<>();
    try (NodeRuntime node = quiet().module("began", (Consumer<String>) began::complete).build()) {
      var spinning = node.eval("require('began')('yes'); while (true) {}", Void.class);
      var dropped = node.eval("1", int.class);
      var behind = node.eval("2", int.class);
      resultOf(began);
      dropped.cancel(true);
      assertThat(node.isOpen()).isTrue();
      spinning.cancel(true);
      assertThat(failureOf(behind, RuntimeEndedException.class)).hasMessageContaining("cancelled");
    }
  }

  @Test
  void closingFailsPendingAndLaterCalls() {
    NodeRuntime node = quiet().build();
    var pending = node.eval(FOR_EVER, Void.class);
    node.close();
    node.close();
    assertThat(pending).isDone();
    assertThat(failureOf(pending, RuntimeEndedException.class).exitCode()).isEmpty();
    assertThat(failureOf(node.eval("1", int.class), RuntimeEndedException.class))
        .hasMessage("The runtime was closed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          process.exit(3)                           | 3
          process.nextTick(() => process.exit())    | 0
          process.abort()                           | 134
          process.kill(process.pid)                 | 143
          process.kill(process.pid, 'SIGKILL')      | 137
          """)
  void exitingEndsOnlyThatRuntime(String code, int exitCode) {
    try (NodeRuntime node = quiet().allowProcesses().build();
        NodeRuntime other = quiet().build()) {
      assertThat(failureOf(node.eval(code, Void.class), RuntimeEndedException.class).exitCode())
          .hasValue(exitCode);
      assertThat(text(other, "'alive'")).isEqualTo("alive");
    }
  }

  @Test
  void theProcessObjectIsTheRuntimesOwn() throws IOException {
    Files.createDirectory(root.resolve("sub"));
    NodeRuntime.Builder builder = quiet().root(root).allowProcesses();
    try (NodeRuntime node = builder.build();
        NodeRuntime other = builder.build()) {
      assertThat(
              text(
                  node,
                  "process.chdir('sub'); process.env.A = 1; Array.prototype.b = 2; process.cwd()"))
          .endsWith("/sub");
      assertThat(text(other, "[process.cwd(), process.env.A, [].b].join()"))
          .isEqualTo(root.toRealPath() + ",,");
      assertThat(
              text(
                  node,
                  "new Promise((heard) => process.once('SIGINT', heard).kill(process.pid, 'SIGINT'))"))
          .isEqualTo("SIGINT");
      for (String code :
          List.of("process.umask(0)", "process.setuid(0)", "process.kill(process.ppid, 0)")) {
        assertThat(codeOf(node, code)).as(code).isEqualTo("ERR_ACCESS_DENIED");
      }
    }
  }

  @Test
  void anUnhandledRejectionIsPrintedAndEndsTheRuntime() {
    var err = new ByteArrayOutputStream();
    try (NodeRuntime node = NodeRuntime.builder().stderr(err).build()) {
      var ended =
          failureOf(
              node.eval("Promise.reject(new Error('lost')); 1", int.class),
              RuntimeEndedException.class);
      assertThat(ended.exitCode()).hasValue(1);
      assertThat(ended.getCause()).isInstanceOf(JavaScriptException.class).hasMessage("lost");
      assertThat(err.toString(UTF_8)).contains("Error: lost");
    }
  }

  @Test
  void aHandlerHearsUncaughtErrorsAndTheRuntimeGoesOn() {
    List<String> heard = new CopyOnWriteArrayList<>();
    try (NodeRuntime node =
        quiet().onUncaughtError(error -> heard.add(error.getMessage())).build()) {
      String code =
          """
          Promise.reject(new Error('rejected'));
          setImmediate(() => { throw new Error('thrown'); });
          require('timers/promises').setImmediate('done')
          """;
      assertThat(text(node, code)).isEqualTo("done");
      assertThat(heard).containsExactly("rejected", "thrown");
    }
  }

  @Test
  void outputGoesToTheStreams() {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    try (NodeRuntime node = NodeRuntime.builder().stdout(out).stderr(err).build()) {
      resultOf(
          node.eval(
              "console.log('一'); process.stderr.write('two'); require('fs').writeSync(1, '3')",
              Void.class));
    }
    assertThat(out.toString(UTF_8)).isEqualTo("一\n3");
    assertThat(err.toString(UTF_8)).isEqualTo("two");
  }

  @Test
  void outputGoesToTheLoggerInWholeLines() {
    Lines lines = new Lines();
    try (NodeRuntime node = NodeRuntime.builder().logger(lines).build()) {
      String code =
          """
          for (const byte of Buffer.from('汉 {0}\\n')) process.stdout.write(Buffer.of(byte));
          console.error('bad');
          process.stdout.write('unfinished');
          """;
      resultOf(node.eval(code, Void.class));
    }
    assertThat(lines.logged).containsExactly("INFO 汉 {0}", "WARNING bad", "INFO unfinished");
  }

  @Test
  void aFailedStartThrowsItsCause() {
    NodeRuntime.Builder builder =
        quiet().root(preload("throw new Error('no')")).preload("./first.js");
    assertThatThrownBy(builder::build).isInstanceOf(JavaScriptException.class).hasMessage("no");
    assertThatThrownBy(() -> builder.buildPool(2, 0)).isInstanceOf(JavaScriptException.class);
    preload("for (;;);");
    assertThatThrownBy(builder.startTimeout(Duration.ofMillis(100))::build)
        .hasCauseInstanceOf(TimeoutException.class);
  }

  @Test
  void badSettingsAreRefusedAtOnce() {
    NodeRuntime.Builder builder = NodeRuntime.builder();
    assertThatThrownBy(() -> builder.root(root.resolve("absent"))).hasMessageContaining("absent");
    assertThatThrownBy(() -> builder.callTimeout(Duration.ZERO))
        .hasMessageContaining("must be positive");
    assertThatThrownBy(() -> builder.allowConnect("http://a", 80))
        .hasMessageContaining("not a host name");
    assertThatThrownBy(() -> builder.allowConnect("a", 65_536)).hasMessageContaining("65536");
    assertThatThrownBy(() -> builder.module("./a", this)).hasMessageContaining("name of a module");
    assertThatThrownBy(() -> builder.webJars("absent")).hasMessageContaining("webjars/absent");
    assertThatThrownBy(() -> builder.buildPool(0, 1)).hasMessageContaining("at least 1");
  }

  private static final class Lines implements System.Logger {
    final List<String> logged = new CopyOnWriteArrayList<>();

    @Override
    public String getName() {
      return "test";
    }

    @Override
    public boolean isLoggable(Level level) {
      return true;
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
      logged.add(level + " " + message);
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String format, Object... parameters) {
      logged.add(level + " " + format);
    }
  }
}
