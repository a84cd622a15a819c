package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares Gyre with real Node 24 on generated programs. By default it uses a recorded sample. With
 * {@code -Dnode=PATH -Dprograms=N} it asks that Node, and keeps its answers in {@code target/}.
 */
class GeneratedProgramsTest {
  private static final Path SAMPLE = Path.of("src/test/generated-programs.tsv");
  private static final Path FRESH = Path.of("target/generated-programs.tsv");

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> giveNodesOutput() throws Exception {
    String node = System.getProperty("node");
    Path recorded = node == null ? SAMPLE : record(node, Integer.getInteger("programs", 2000));
    return Files.readAllLines(recorded).stream()
        .map(line -> line.split("\t", 2))
        .map(row -> dynamicTest("seed " + row[0], () -> check(Long.parseLong(row[0]), row[1])));
  }

  private void check(long seed, String expected) throws IOException {
    Programs.Outcome outcome = Programs.run(write(seed));
    assertThat(oneLine(outcome.stdout(), outcome.exit()))
        .as(ProgramGenerator.generate(seed))
        .isEqualTo(expected);
  }

  private Path record(String node, int count) throws Exception {
    List<String> rows = new ArrayList<>();
    for (long seed = 1; rows.size() < count; seed++) {
      Process process =
          new ProcessBuilder(node, write(seed).toString())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
      int exit = process.waitFor();
      if (!stdout.contains(ProgramGenerator.INTERNAL_ERROR)) {
        rows.add(seed + "\t" + oneLine(stdout, exit));
      }
    }
    Files.createDirectories(FRESH.getParent());
    return Files.write(FRESH, rows);
  }

  private Path write(long seed) throws IOException {
    return Files.writeString(folder.resolve(seed + ".js"), ProgramGenerator.generate(seed));
  }

  private static String oneLine(String stdout, int exit) {
    return stdout.replace('\n', ',') + "code " + exit;
  }
}
