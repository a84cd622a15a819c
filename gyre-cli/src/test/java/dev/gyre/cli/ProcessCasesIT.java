package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs recorded on Node 24 that need a process of their own, started by the real launcher. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Execution(ExecutionMode.CONCURRENT)
class ProcessCasesIT {
  private static final File CASES = new File("src/test/process");
  private static final Path LAUNCHER =
      Path.of(System.getProperty("archive")).toAbsolutePath().resolveSibling("gyre/bin/gyre");

  @TempDir Path scratch;

  static List<String> programs() {
    return Stream.of(CASES.list()).filter(name -> name.endsWith(".js")).sorted().toList();
  }

  @ParameterizedTest
  @MethodSource("programs")
  void itEndsAsOnNode(String program) throws Exception {
    if (Files.readString(new File(CASES, program).toPath()).startsWith("// Only on: v8")) {
      assumeTrue(Files.exists(LAUNCHER.resolveSibling("../v8/libgyre-v8.so")));
    }
    JsonNode recorded =
        new ObjectMapper().readTree(new File(CASES, program + "on")).at("/node24/0");
    Path stderr = scratch.resolve("stderr");
    Process process =
        new ProcessBuilder(LAUNCHER.toString(), program)
            .directory(CASES)
            .redirectError(stderr.toFile())
            .start();
    process.getOutputStream().close();
    String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(List.of(stdout, process.waitFor()))
        .as(Files.readString(stderr))
        .isEqualTo(List.of(recorded.get("stdout").asText(), recorded.get("exit").asInt()));
  }
}
