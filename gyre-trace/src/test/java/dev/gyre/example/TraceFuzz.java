package dev.gyre.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFileException;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any bytes either open in every format, or are refused with the number of a line. */
public class TraceFuzz {
  public static void fuzzerTestOneInput(byte[] stored) throws IOException {
    try {
      for (TraceFormat format : TraceFormat.values()) {
        Trace.as(format).convert(new ByteArrayInputStream(stored), OutputStream.nullOutputStream());
      }
    } catch (TraceFileException refusal) {
      assertThat(refusal).hasMessageStartingWith("line " + refusal.line());
    }
  }

  static Stream<Path> seeds() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/fuzz/TraceFuzz"))) {
      return files.toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSeedIsOpenedOrRefused(Path seed) throws IOException {
    fuzzerTestOneInput(Files.readAllBytes(seed));
  }
}
