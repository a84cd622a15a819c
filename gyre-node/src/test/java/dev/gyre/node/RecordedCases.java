package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gyre.engine.Engines;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.SharedEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Makes a test of each program that has a real runtime's outcomes recorded beside it. */
final class RecordedCases {
  private static final SharedEngine ENGINE = new SharedEngine();

  /** Starts the first line of a case that is skipped on all engines but the one that it names. */
  private static final String ONLY_ON = "// Only on: ";

  /** Starts a line that gives a case Node's flags. */
  private static final String FLAGS = "// Flags: ";

  private RecordedCases() {}

  /** The cases in the folders of {@code root}; the system property {@code cases} can pick some. */
  static List<DynamicTest> in(Path root, Profile profile, EventLoop.Builder loops)
      throws IOException {
    loops.profile(profile);
    List<DynamicTest> tests = new ArrayList<>();
    for (Path program : programsIn(root)) {
      String name = root.relativize(program).toString();
      List<String> allowed = recorded(program, profile);
      if (!allowed.isEmpty() && name.contains(System.getProperty("cases", ""))) {
        tests.add(dynamicTest(name, () -> check(program, loops, allowed)));
      }
    }
    return tests;
  }

  private static List<Path> programsIn(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root, 2)) {
      return files.filter(file -> file.toString().matches(".*\\.[cm]?js")).sorted().toList();
    }
  }

  private static List<String> recorded(Path program, Profile profile) throws IOException {
    Path json = Path.of(program.toString().replaceFirst("\\.[cm]?js$", ".json"));
    List<String> outcomes = new ArrayList<>();
    String key = profile.name().toLowerCase(Locale.ROOT);
    for (JsonNode outcome : new ObjectMapper().readTree(json.toFile()).path(key)) {
      outcomes.add(show(outcome.get("stdout").asText(), outcome.get("exit").asInt()));
    }
    return outcomes;
  }

  private static void check(Path program, EventLoop.Builder loops, List<String> allowed)
      throws IOException {
    String engine = Engines.choose(System.getProperty("gyre.engine"), Set.of()).name();
    List<String> lines = Files.readAllLines(program);
    String firstLine = lines.get(0);
    List<String> flags =
        lines.stream()
            .filter(line -> line.startsWith(FLAGS))
            .flatMap(line -> Stream.of(line.substring(FLAGS.length()).split(" ")))
            .toList();
    assumeTrue(!firstLine.startsWith(ONLY_ON) || firstLine.equals(ONLY_ON + engine), firstLine);
    Programs.Outcome outcome =
        Programs.run(
            program,
            options -> options.flags(flags).loopFactory(loops::build).sharedEngine(ENGINE));
    String actual = show(outcome.stdout(), outcome.exit());
    if (!allowed.contains(actual)) {
      assertThat(actual).as("%s%n%s", program, outcome.stderr()).isEqualTo(allowed.get(0));
    }
  }

  private static String show(String stdout, int exit) {
    return stdout + "[exit " + exit + "]";
  }
}
