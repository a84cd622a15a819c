package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** It takes a new process, since loading is only slow in a cold JVM. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OwnLoadingIT {
  private static final Path LAUNCHER =
      Path.of(System.getProperty("archive")).toAbsolutePath().resolveSibling("gyre/bin/gyre");
  private static final Path PROGRAM =
      Path.of("src/test/fixtures/own-loading-is-not-the-programs-time.js").toAbsolutePath();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"run", "trace --profile node10 --statements --output trace.txt"})
  void aLongTimerDoesNotOvertakeAnImmediate(String options) throws Exception {
    List<String> words = new ArrayList<>(List.of(LAUNCHER.toString()));
    words.addAll(List.of(options.split(" ")));
    words.add(PROGRAM.toString());
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());

    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("immediate, timer\n");
    assertThat(process.waitFor()).isZero();
  }
}
