package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Holds the simulation to the outcomes that real Node gave. */
@Execution(ExecutionMode.CONCURRENT)
class SimulatedOrderingTest {
  private static final Path CASES = Path.of("../gyre-node/src/test/ordering");

  private interface Check {
    void check(Path file, Settings settings, List<String> recorded);
  }

  @TestFactory
  List<DynamicTest> theDefaultScheduleGivesARecordedOutcome() throws IOException {
    return cases(
        ".*",
        (file, settings, recorded) ->
            assertThat(show(Explored.run(file, Schedule.usual(settings)))).isIn(recorded));
  }

  @TestFactory
  List<DynamicTest> aSearchFindsTheRecordedOutcomesOfARaceAndNoOthers() throws IOException {
    return cases(
        "races/.*|classics/(timeout-vs-immediate-race|mixed-puzzle-unforced).js",
        (file, settings, recorded) ->
            assertThat(Explored.search(file, settings, 60).outcomes())
                .map(outcome -> show(outcome.ending()))
                .containsExactlyInAnyOrderElementsOf(recorded));
  }

  @TestFactory
  List<DynamicTest> ticksAndMicrotasksHaveOneOutcome() throws IOException {
    return cases(
        "ticks/.*",
        (file, settings, recorded) -> {
          Findings<ProgramEnding> findings = Explored.search(file, settings, 1000);
          assertThat(findings.outcomes())
              .map(outcome -> show(outcome.ending()))
              .isEqualTo(recorded);
          assertThat(findings.gaps()).isEmpty();
        });
  }

  private static String show(ProgramEnding ending) {
    return ending.stdout() + "exit " + ending.exitCode();
  }

  private static List<DynamicTest> cases(String pattern, Check check) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.walk(CASES, 2)) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*\\.m?js")).sorted().toList()) {
        String name = CASES.relativize(file).toString();
        JsonNode json =
            Traced.JSON.readTree(Path.of(file.toString().replaceAll("m?js$", "json")).toFile());
        for (Profile profile : List.of(Profile.NODE24, Profile.NODE10)) {
          List<String> recorded = new ArrayList<>();
          json.path(profile.name().toLowerCase(Locale.ROOT))
              .forEach(it -> recorded.add(it.get("stdout").asText() + "exit " + it.get("exit")));
          if (name.matches(pattern) && !recorded.isEmpty()) {
            tests.add(
                dynamicTest(
                    name + " as " + profile,
                    () -> check.check(file, Settings.of(profile), recorded)));
          }
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }
}
