package dev.gyre.cli.explore;

import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A search's findings, for a person to read. */
final class FindingsText {
  private static final int LINES_SHOWN = 12;
  private static final int WIDEST_LINE = 200;

  private final Findings<ProgramEnding> findings;
  private final Limits limits;
  private final StringBuilder text = new StringBuilder();

  FindingsText(Findings<ProgramEnding> findings, Limits limits) {
    this.findings = findings;
    this.limits = limits;
  }

  /** {@code program} is what follows the schedule in the command that repeats an outcome. */
  String write(List<String> schedules, List<String> program) {
    for (int i = 0; i < schedules.size(); i++) {
      Findings.Outcome<ProgramEnding> outcome = findings.outcomes().get(i);
      ProgramEnding ending = outcome.ending();
      text.append(
          "Outcome %d%s: %s, in %s\n"
              .formatted(
                  i + 1,
                  i == 0 ? ", the usual one" : "",
                  verdictOf(ending),
                  count(outcome.runs(), "run")));
      describe(ending, i == 0);
      Stream<String> words = Stream.concat(Stream.of(schedules.get(i)), program.stream());
      line("gyre run --replay " + words.map(FindingsText::quote).collect(Collectors.joining(" ")));
      text.append('\n');
    }
    return text.append(summary()).toString();
  }

  private static String verdictOf(ProgramEnding ending) {
    if (ending.isUndecided()) {
      return "has no verdict";
    }
    return ending.failed() ? "FAILS with exit code " + ending.exitCode() : "passes";
  }

  private void describe(ProgramEnding ending, boolean isUsual) {
    for (int i = 0; i < ending.explanation().size(); i++) {
      line((i == 0 ? "When " : "and ") + ending.explanation().get(i));
    }
    if (ending.stopReason() != null) {
      line(ending.stopReason());
    }
    List<String> usual =
        findings.outcomes().getFirst().ending().withoutDurations().lines().toList();
    int same =
        isUsual ? 0 : Arrays.mismatch(usual.toArray(), ending.withoutDurations().lines().toArray());
    List<String> lines = ending.stdout().lines().toList();
    if (same >= 0 && !isUsual) {
      line(
          "Its output departs from the usual at line %d%s"
              .formatted(same + 1, same < lines.size() ? ":" : ", where it ends."));
    }
    excerpt("|", same < 0 ? List.of() : lines.subList(same, lines.size()));
    excerpt("+", FilesText.tellingApart(ending, findings));
    if (ending.failed()) {
      excerpt("!", ending.stderr().lines().filter(line -> !line.isBlank()).toList());
    }
  }

  private void excerpt(String margin, List<String> lines) {
    for (String line : lines.subList(0, Math.min(lines.size(), LINES_SHOWN))) {
      boolean isCut = line.length() > WIDEST_LINE;
      line(margin + " " + (isCut ? line.substring(0, WIDEST_LINE) + "…" : line));
    }
    if (lines.size() > LINES_SHOWN) {
      line(margin + " … " + count(lines.size() - LINES_SHOWN, "more line"));
    }
  }

  private String summary() {
    long failing = findings.outcomes().stream().filter(it -> it.ending().failed()).count();
    String search =
        limits.shards() == 1
            ? "The search"
            : "Shard %d of %d".formatted(limits.shard() + 1, limits.shards());
    return "%s in %s, %s failing. %s was %s.\n"
        .formatted(
            count(findings.outcomes().size(), "outcome"),
            count(findings.runs(), "run"),
            failing == 0 ? "none" : failing,
            search,
            findings.isComplete() ? "complete" : "bounded: " + String.join("; ", findings.gaps()));
  }

  private void line(String line) {
    text.append("  ").append(line).append('\n');
  }

  private static String count(int number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private static String quote(String word) {
    return word.matches("[\\p{L}\\p{N}_./=:,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
