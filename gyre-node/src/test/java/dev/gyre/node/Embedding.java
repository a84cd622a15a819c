package dev.gyre.node;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gyre.engine.Engines;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** What the tests of the embedding API share. */
final class Embedding {
  /** Only turns a hang into a failure. */
  private static final long LONGEST_SECONDS = 120;

  private Embedding() {}

  static NodeRuntime.Builder quiet() {
    return NodeRuntime.builder().stderr(OutputStream.nullOutputStream());
  }

  static boolean isOnV8() {
    return Engines.choose(System.getProperty("gyre.engine"), Set.of()).name().equals("v8");
  }

  static <T> T resultOf(CompletableFuture<T> future) {
    return future.copy().orTimeout(LONGEST_SECONDS, SECONDS).join();
  }

  static <E extends Throwable> E failureOf(CompletableFuture<?> future, Class<E> type) {
    Throwable failure =
        assertThrows(ExecutionException.class, () -> future.get(LONGEST_SECONDS, SECONDS))
            .getCause();
    assertThat(failure).isInstanceOf(type);
    return type.cast(failure);
  }

  static String text(NodeRuntime node, String code) {
    return resultOf(node.eval(code, String.class));
  }

  /** The code of the error that the script fails with. */
  static String codeOf(NodeRuntime node, String code) {
    return failureOf(node.eval(code, Object.class), JavaScriptException.class).code();
  }
}
