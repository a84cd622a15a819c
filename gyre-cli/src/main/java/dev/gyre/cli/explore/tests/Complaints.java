package dev.gyre.cli.explore.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Bytes;
import dev.gyre.node.runtime.Stdio;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the start of a program's errors, to say why it did not get as far as its tests. */
final class Complaints implements Stdio {
  private static final int MOST_BYTES = 8192;

  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

  @Override
  public void write(int fd, ByteBuffer bytes) {
    byte[] written = Bytes.readAll(bytes);
    if (fd == 2 && errors.size() < MOST_BYTES) {
      errors.write(written, 0, Math.min(written.length, MOST_BYTES));
    }
  }

  /** What ended a program early, as a clause. */
  String causeOf(int exitCode, @Nullable String stopReason) {
    if (stopReason != null) {
      return clauseOf(stopReason);
    }
    List<String> lines =
        errors
            .toString(UTF_8)
            .replaceAll("\u001B\\[[0-9;]*m", "")
            .lines()
            .map(String::strip)
            .toList();
    return Stream.concat(
            lines.stream().filter(line -> line.matches("(?i).*error.*: .+")), lines.stream())
        .filter(line -> !line.isEmpty())
        .findFirst()
        .orElse("the program exited with code " + exitCode);
  }

  static String clauseOf(String sentence) {
    return sentence.replaceAll("^Stopped: |\\.$", "");
  }
}
