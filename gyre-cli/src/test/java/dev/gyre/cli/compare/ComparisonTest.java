package dev.gyre.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ComparisonTest {
  private static Comparison.Column column(String title, int exitCode, String... lines) {
    return new Comparison.Column(title, List.of(lines), "(exit " + exitCode + ")", List.of());
  }

  private static List<String> compare(Comparison.Column... columns) {
    return new Comparison(List.of(columns), false).lines();
  }

  @Test
  void theCommandRunsEachProfileAndMarksTheFirstDifference(@TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("puzzle.js"),
            """
            (async () => { await Promise.resolve(); console.log('await'); })();
            Promise.resolve().then(() => console.log('then'));
            console.log('你好');
            """);
    StringWriter printed = new StringWriter();

    new CommandLine(new CompareCommand()).setOut(new PrintWriter(printed)).execute(file.toString());

    assertThat(printed.toString())
        .isEqualTo(
            """
              node24     │ node10     │ browser
              ────────── │ ────────── │ ──────────
              你好       │ 你好       │ 你好
            > await      │ then       │ await
              then       │ await      │ then
              (exit 0)   │ (exit 0)   │ (exit 0)

            The first difference is at line 2.
            """);
  }

  @Test
  void aMissingLineDiffersFromAnEmptyOne() {
    assertThat(compare(column("a", 0, "x", ""), column("b", 0, "x")))
        .endsWith("The first difference is at line 2.");
  }

  @Test
  void exitCodesCountToo() {
    assertThat(compare(column("a", 0, "x"), column("b", 1, "x")))
        .contains("> (exit 0)   │ (exit 1)")
        .endsWith("The output is the same, but the runs end differently.");
    assertThat(compare(column("a", 0, "x"), column("b", 0, "x")))
        .noneMatch(line -> line.startsWith(">"))
        .endsWith("All three profiles give the same output.");
  }

  @Test
  void aLongLineWrapsSoThatALateDifferenceShows() {
    String start = "x".repeat(36);

    assertThat(compare(column("a", 0, start + "1"), column("b", 0, start + "2")))
        .containsSequence("> " + start + " │ " + start, "… 1" + " ".repeat(35) + " │ 2");
  }
}
