package dev.gyre.node;

import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same API, with the script in a process of its own. */
class RuntimeInChildTest {
  record Row(String name, long count, Instant at, ByteBuffer bytes) {}

  interface Tools {
    Row echo(Row row);

    CompletableFuture<String> readAll(InputStream input);

    InputStream numbers(int count);

    int twice(Function<Integer, Integer> step, int start);
  }

  private static final String TOOLS =
      """
      exports.echo = (row) => ({ ...row, name: row.name + require('mark')() });
      exports.readAll = (input) => require('stream/consumers').text(input);
      exports.numbers = function* (count) { for (let i = 0; i < count; i++) yield `${i}`; };
      exports.twice = (step, start) => step(step(start));
      """;

  @Test
  void valuesCallsAndStreamsCrossAndPermissionsHold(@TempDir Path folder) throws Exception {
    Path root = Files.createDirectory(folder.resolve("根 root"));
    Files.writeString(root.resolve("tools.js"), TOOLS);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Supplier<String> mark = () -> "\ud800!";
    try (NodeRuntime node =
        quiet()
            .inChildProcess()
            .root(root)
            .stdout(out)
            .env("A", "b")
            .module("mark", mark)
            .build()) {
      Tools tools = node.module("./tools.js").as(Tools.class);
      Row row =
          tools.echo(new Row("名", Long.MAX_VALUE, Instant.ofEpochMilli(5), UTF_8.encode("hi")));
      assertThat(row)
          .isEqualTo(
              new Row("名\ud800!", Long.MAX_VALUE, Instant.ofEpochMilli(5), UTF_8.encode("hi")));
      assertThat(resultOf(tools.readAll(tools.numbers(4)))).isEqualTo("0123");
      assertThat(tools.twice(n -> n * 3, 2)).isEqualTo(18);
      IllegalStateException own = new IllegalStateException("Java's own");
      assertThatThrownBy(
              () ->
                  tools.twice(
                      n -> {
                        throw own;
                      },
                      0))
          .isInstanceOf(JavaScriptException.class)
          .cause()
          .isSameAs(own);

      assertThat(resultOf(node.eval("console.log(process.env.A); process.pid", Long.class)))
          .isNotEqualTo(ProcessHandle.current().pid());
      assertThat(out.toString(UTF_8)).isEqualTo("b\n");
      assertThat(
              failureOf(
                  node.eval("require('fs').readdirSync('..')", Object.class),
                  JavaScriptException.class))
          .hasMessageEndingWith("NodeRuntime.Builder.allowRead() would allow it.");
      assertThat(
              failureOf(node.eval("process.exit(5)", Object.class), RuntimeEndedException.class)
                  .exitCode())
          .hasValue(5);
    }
  }

  @Test
  void aPoolOutlivesWhateverEndsItsProcesses() {
    LongConsumer kill = pid -> ProcessHandle.of(pid).orElseThrow().destroyForcibly();
    NodePool pool =
        quiet().inChildProcess().module("kill", kill).memoryLimit(24 << 20).buildPool(1, 1);
    long last;
    try (pool) {
      String hog = "const all = []; for (;;) all.push(new Array(1e5).fill(0.5))";
      assertThat(
              failureOf(pool.eval(hog, Object.class), RuntimeEndedException.class).ranOutOfMemory())
          .isTrue();

      CompletableFuture<Object> killed =
          pool.eval("require('kill')(process.pid); for (;;);", Object.class);
      assertThat(failureOf(killed, RuntimeEndedException.class))
          .hasMessageContaining("process died with code 137");
      last = resultOf(pool.eval("process.pid", Long.class));
      assertThat(ProcessHandle.of(last)).isPresent();
    }
    assertThat(ProcessHandle.of(last)).isEmpty();
  }
}
