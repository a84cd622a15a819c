package dev.gyre.node;

import static dev.gyre.node.Embedding.failureOf;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodePoolTest {
  private static final String COUNT = "globalThis.count = (globalThis.count ?? 0) + 1";

  private final CompletableFuture<String> gate = new CompletableFuture<>();
  private final CompletableFuture<String> began = new CompletableFuture<>();
  private final NodeRuntime.Builder builder =
      quiet().module("test", Map.of("gate", gate, "began", (Consumer<String>) began::complete));

  @Test
  void callsQueueInOrderUpToTheBound() {
    try (NodePool pool = builder.buildPool(1, 2)) {
      var held = pool.eval("require('test').gate", String.class);
      var withdrawn = pool.eval(COUNT, int.class);
      var first = pool.eval(COUNT, int.class);
      failureOf(pool.eval(COUNT, int.class), RejectedExecutionException.class);
      withdrawn.cancel(true);
      var second = pool.eval(COUNT, int.class);
      gate.complete("open");
      assertThat(List.<Object>of(resultOf(held), resultOf(first), resultOf(second)))
          .containsExactly("open", 1, 2);
    }
  }

  @Test
  void aBusyRuntimeDoesNotHoldUpAnother() {
    try (NodePool pool = builder.buildPool(2, 0)) {
      var spinning = pool.eval("while (true) {}", Void.class);
      assertThat(resultOf(pool.eval(COUNT, int.class))).isEqualTo(1);
      assertThat(resultOf(pool.eval(COUNT, int.class))).isEqualTo(2);
      assertThat(spinning).isNotDone();
    }
  }

  @Test
  void aRuntimeThatExitsOrIsStoppedIsReplaced() {
    try (NodePool pool = builder.buildPool(1, 0)) {
      assertThat(resultOf(pool.eval(COUNT, int.class))).isEqualTo(1);
      failureOf(pool.eval("process.exit(2)", Void.class), RuntimeEndedException.class);
      assertThat(resultOf(pool.eval(COUNT, int.class))).isEqualTo(1);
      var spinning = pool.eval("require('test').began(''); while (true) {}", Void.class);
      resultOf(began);
      spinning.cancel(true);
      assertThat(resultOf(pool.eval(COUNT, int.class))).isEqualTo(1);
    }
  }

  @Test
  void callsLearnWhyAReplacementCannotStartAndThePoolRecovers(@TempDir Path root)
      throws IOException {
    Path module = Files.writeString(root.resolve("a.js"), "");
    try (NodePool pool = builder.root(root).preload("./a.js").buildPool(1, 1)) {
      Files.writeString(module, "throw new Error('broken')");
      failureOf(pool.eval("process.exit()", Void.class), RuntimeEndedException.class);
      assertThat(failureOf(pool.eval("1", int.class), RuntimeEndedException.class))
          .hasRootCauseMessage("broken");
      Files.writeString(module, "");
      assertThat(resultOf(pool.eval("1", int.class))).isEqualTo(1);
    }
  }

  @Test
  void closingFailsRunningQueuedAndLaterCalls() {
    NodePool pool = builder.buildPool(1, 1);
    var running = pool.eval("while (true) {}", Void.class);
    var queued = pool.eval("1", int.class);
    pool.close();
    for (var call : List.of(running, queued, pool.eval("1", int.class))) {
      assertThat(failureOf(call, RuntimeEndedException.class)).hasMessageEndingWith("was closed");
    }
  }
}
