package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.engine.Engines;
import dev.gyre.loop.Profile;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Untraced, these cases are held to the same recorded outcomes by {@code OrderingTest}. */
@Execution(ExecutionMode.CONCURRENT)
class TracedOrderingTest {
  private static final Set<String> DRAINED = Set.of("script", "tick", "microtask");
  private static final Path CASES = Path.of("../gyre-node/src/test/ordering");

  /** Their point is their length, and tracing it takes as long as tracing all the others. */
  private static final Set<String> LONG =
      Set.of("deep-tick-recursion-does-not-throw.js", "message-port-cannot-starve.js");

  @Test
  void callbacksThatV8NoLongerNamesDoNotPassForGyresOwn(@TempDir Path folder) throws IOException {
    assumeTrue(hasV8());
    Path file =
        Files.writeString(
            folder.resolve("dive.js"),
            "let left = 10_050; (function dive() { if (left-- > 0) process.nextTick(dive); })();");

    Traced run = Traced.run(file, Profile.NODE24, Trace.as(TraceFormat.JSONL), "v8");

    assertThat(picked(run, "end", "/function/name", "/internal").stream().skip(10_001))
        .containsOnly("- -");
  }

  @TestFactory
  List<DynamicTest> tracingEveryStatementChangesNoSingleOutcomeCase() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.walk(CASES, 2)) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*\\.m?js")).sorted().toList()) {
        JsonNode recorded =
            Traced.JSON.readTree(Path.of(file.toString().replaceAll("m?js$", "json")).toFile());
        for (Profile profile : Profile.values()) {
          JsonNode outcomes = recorded.path(profile.name().toLowerCase(Locale.ROOT));
          if (outcomes.size() == 1 && !LONG.contains(file.getFileName().toString())) {
            String name = CASES.relativize(file) + " as " + profile;
            tests.add(dynamicTest(name, () -> check(file, profile, outcomes.get(0))));
          }
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static void check(Path file, Profile profile, JsonNode outcome) throws IOException {
    Traced run = Traced.run(file, profile, Trace.as(TraceFormat.JSONL).statements(true), "graal");
    String printedInTrace =
        run.events("output").stream()
            .filter(line -> line.get("stream").asText().equals("stdout"))
            .map(line -> line.get("text").asText() + "\n")
            .collect(Collectors.joining());

    assertThat(run.stdout()).isEqualTo(outcome.get("stdout").asText()).isEqualTo(printedInTrace);
    assertThat(run.exitCode()).isEqualTo(outcome.get("exit").asInt());
    if (profile == Profile.NODE24 && hasV8()) {
      checkOnV8(file, run);
    }
  }

  private static boolean hasV8() {
    return Engines.choose(null, Set.of()).name().equals("v8");
  }

  /**
   * The same lines from the same queues; and where no time or I/O plays a part, the same causes.
   */
  private static void checkOnV8(Path file, Traced expected) throws IOException {
    Traced run =
        Traced.run(file, Profile.NODE24, Trace.as(TraceFormat.JSONL).statements(true), "v8");
    assertThat(picked(run, "output", "/text", "/queue"))
        .isEqualTo(picked(expected, "output", "/text", "/queue"));
    if (file.getParent().endsWith("ticks")
        && picked(run, "start", "/queue").stream().allMatch(DRAINED::contains)) {
      assertThat(picked(run, "start", "/queue", "/task", "/cause/callback"))
          .isEqualTo(picked(expected, "start", "/queue", "/task", "/cause/callback"));
    }
  }

  private static List<String> picked(Traced run, String kind, String... pointers) {
    return run.events(kind).stream()
        .filter(event -> !event.path("stream").asText().equals("stderr"))
        .map(event -> Traced.pick(event, pointers))
        .toList();
  }
}
