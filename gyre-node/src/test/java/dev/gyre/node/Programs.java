package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy;
import dev.gyre.node.runtime.Stdio;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs programs in this JVM, with their output captured. */
public final class Programs {
  /** Only turns a hang into a failure. */
  private static final long LONGEST_SECONDS = 120;

  public record Outcome(String stdout, String stderr, int exit) {}

  private Programs() {}

  /** Runs code as {@code gyre -e} does. */
  public static Outcome run(String code) {
    return run(code, options -> {});
  }

  public static Outcome run(String code, Consumer<NodeOptions> adjust) {
    return run(new NodeOptions().flags(List.of("-e", code)), adjust);
  }

  /** Runs a file in its own folder. */
  public static Outcome run(Path file) {
    return run(file, options -> {});
  }

  public static Outcome run(Path file, Consumer<NodeOptions> adjust) {
    Path absolute = file.toAbsolutePath();
    return run(
        new NodeOptions()
            .arguments(List.of(absolute.toString()))
            .workingDirectory(absolute.getParent().toString()),
        adjust);
  }

  private static Outcome run(NodeOptions options, Consumer<NodeOptions> adjust) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Stdio captured = (fd, bytes) -> (fd == 1 ? out : err).writeBytes(toArray(bytes));
    adjust.accept(options.stdio(captured).policy(Policy.ALLOW_ALL).environment(System.getenv()));
    NodeInstance node = new NodeInstance(options);
    try {
      int exit = node.start().orTimeout(LONGEST_SECONDS, TimeUnit.SECONDS).join();
      return new Outcome(out.toString(UTF_8), err.toString(UTF_8), exit);
    } finally {
      node.terminate(1);
    }
  }

  private static byte[] toArray(ByteBuffer bytes) {
    byte[] array = new byte[bytes.remaining()];
    bytes.get(array);
    return array;
  }
}
