package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What a release stored still opens whole, and a program that follows its docs still runs. The
 * samples stand for what users have, so they are never edited.
 */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Execution(ExecutionMode.CONCURRENT)
class ReleasedIT {
  private static final Path SAMPLES = Path.of("src/test/fixtures/released");
  private static final Path DISTRIBUTION =
      Path.of(System.getProperty("archive")).toAbsolutePath().resolveSibling("gyre");
  private static final String GYRE = DISTRIBUTION.resolve("bin/gyre").toString();

  @TempDir Path scratch;

  static List<String> schedules() throws IOException {
    return samplesEndingWith(".schedule");
  }

  static List<String> traces() throws IOException {
    return samplesEndingWith(".jsonl");
  }

  /** {@code NAME.WHAT.schedule} replays {@code NAME.js}, and prints {@code NAME.WHAT.out}. */
  @ParameterizedTest
  @MethodSource("schedules")
  void aScheduleReplays(String schedule) throws Exception {
    String program = schedule.substring(0, schedule.indexOf('.')) + ".js";
    assertPrints(schedule.replace(".schedule", ".out"), GYRE, "run", "--replay", schedule, program);
  }

  @ParameterizedTest
  @MethodSource("traces")
  void aTraceKeepsEveryCallbackAndEveryPrintedLine(String trace) throws Exception {
    String viewed = outputOf(GYRE, "view", "--internals", "--format", "jsonl", trace);
    assertThat(essence(viewed))
        .as(this::errors)
        .isNotEmpty()
        .isEqualTo(essence(Files.readString(SAMPLES.resolve(trace))));
  }

  @Test
  void theDocumentedJavaApiCompilesAndRuns() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    assertPrints("Documented.out", java, "-cp", DISTRIBUTION + "/lib/*", "Documented.java");
  }

  private static List<String> samplesEndingWith(String suffix) throws IOException {
    try (Stream<Path> files = Files.list(SAMPLES)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(suffix))
          .sorted()
          .toList();
    }
  }

  private static List<ObjectNode> essence(String jsonl) throws IOException {
    List<JsonNode> events =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(jsonl).readAll();
    return events.stream()
        .filter(event -> Set.of("start", "output", "finish").contains(event.path("event").asText()))
        .map(ObjectNode.class::cast)
        .map(event -> event.retain("event", "callback", "phase", "queue", "text", "exitCode"))
        .toList();
  }

  private void assertPrints(String expected, String... command) throws Exception {
    assertThat(outputOf(command))
        .as(this::errors)
        .isEqualTo(Files.readString(SAMPLES.resolve(expected)));
  }

  private String outputOf(String... command) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(command).directory(SAMPLES.toFile());
    builder.environment().put("TMPDIR", scratch.toString());
    Process process = builder.redirectError(scratch.resolve("stderr").toFile()).start();
    process.getOutputStream().close();
    String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return stdout;
  }

  private String errors() {
    return contentOf(scratch.resolve("stderr").toFile(), UTF_8);
  }
}
