package dev.gyre.cli.explore;

import static dev.gyre.cli.report.Words.count;

import dev.gyre.cli.report.Cause;
import dev.gyre.cli.report.CauseText;
import dev.gyre.cli.report.Commands;
import dev.gyre.cli.report.Words;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Findings.Outcome;
import dev.gyre.sim.internal.search.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The outcomes of a whole program, for a person to read. */
final class FindingsText {
  private static final int LINES_SHOWN = 12;
  private static final int WIDEST_LINE = 200;

  private final Findings<ProgramEnding> findings;
  private final List<Commands> commands;
  private final StringBuilder text = new StringBuilder();

  /** There are commands for each outcome. */
  FindingsText(Findings<ProgramEnding> findings, List<Commands> commands) {
    this.findings = findings;
    this.commands = commands;
  }

  /** Each cause comes with the indices of its outcomes, the one that it describes first. */
  String write(Map<List<Integer>, Cause> causes, Limits limits) {
    if (!findings.outcomes().getFirst().ending().failed()) {
      brief(0);
    }
    causes.forEach(
        (group, cause) -> {
          explained(group.getFirst(), cause);
          group.stream().skip(1).forEach(index -> alike(index, group.getFirst()));
        });
    for (int index = 1; index < commands.size(); index++) {
      if (!outcome(index).ending().failed()) {
        brief(index);
      }
    }
    return text.append(summary(causes.size(), limits)).toString();
  }

  /** What a reader needs of the output to see why a run failed. */
  static String errorOf(ProgramEnding ending, ProgramEnding usual) {
    List<String> lines = ending.stdout().lines().toList();
    String printed =
        ending.stderr().isBlank()
            ? String.join("\n", lines.subList(Math.max(0, parting(ending, usual)), lines.size()))
            : ending.stderr().strip();
    return ending.stopReason() == null ? printed : (ending.stopReason() + "\n" + printed).strip();
  }

  private void brief(int index) {
    heading(index, "");
    CauseText.when(outcome(index).account().sentences()).forEach(this::line);
    output(index, LINES_SHOWN);
    line(commands.get(index).replay());
    text.append('\n');
  }

  private void explained(int index, Cause cause) {
    ProgramEnding ending = outcome(index).ending();
    heading(index, "");
    CauseText.race(cause).forEach(this::line);
    // A test runner prints its assertions on standard output.
    output(
        index, ending.stderr().isBlank() && !ending.wasCutOff() ? Integer.MAX_VALUE : LINES_SHOWN);
    excerpt(
        "!",
        ending.stderr().strip().lines().toList(),
        ending.wasCutOff() ? LINES_SHOWN : Integer.MAX_VALUE);
    CauseText.commands(cause.commands()).forEach(this::line);
    text.append('\n');
  }

  private void alike(int index, int first) {
    String stderr = outcome(index).ending().stderr();
    heading(index, ", for the same cause as outcome " + (first + 1));
    output(index, LINES_SHOWN);
    if (!stderr.equals(outcome(first).ending().stderr())) {
      excerpt("!", stderr.lines().filter(line -> !line.isBlank()).toList(), LINES_SHOWN);
    }
    line(commands.get(index).replay());
    text.append('\n');
  }

  private void heading(int index, String remark) {
    ProgramEnding ending = outcome(index).ending();
    String verdict = ending.failed() ? "FAILS with exit code " + ending.exitCode() : "passes";
    text.append(
        "Outcome %d%s: %s, in %s%s\n"
            .formatted(
                index + 1,
                index == 0 ? ", the usual one" : "",
                ending.isUndecided() ? "has no verdict" : verdict,
                count(outcome(index).runs(), "run"),
                remark));
  }

  private void output(int index, int mostLines) {
    ProgramEnding ending = outcome(index).ending();
    if (ending.stopReason() != null) {
      line(ending.stopReason());
    }
    int same = index == 0 ? 0 : parting(ending, outcome(0).ending());
    List<String> lines = ending.stdout().lines().toList();
    if (same >= 0 && index > 0) {
      line(
          "Its output departs from the usual at line %d%s"
              .formatted(same + 1, same < lines.size() ? ":" : ", where it ends."));
    }
    excerpt("|", same < 0 ? List.of() : lines.subList(same, lines.size()), mostLines);
    excerpt("+", FilesText.tellingApart(ending, findings), LINES_SHOWN);
  }

  /** The index of the first line that differs, or -1. */
  private static int parting(ProgramEnding ending, ProgramEnding usual) {
    return Arrays.mismatch(usual.timeless().lines().toArray(), ending.timeless().lines().toArray());
  }

  private void excerpt(String margin, List<String> lines, int most) {
    for (String line : lines.subList(0, Math.min(lines.size(), most))) {
      boolean isCut = most == LINES_SHOWN && line.length() > WIDEST_LINE;
      line(margin + " " + (isCut ? line.substring(0, WIDEST_LINE) + "…" : line));
    }
    if (lines.size() > most) {
      line(margin + " … " + count(lines.size() - most, "more line"));
    }
  }

  private String summary(int causes, Limits limits) {
    long failing = findings.outcomes().stream().filter(it -> it.ending().failed()).count();
    String search =
        limits.shards() == 1
            ? "The search"
            : "Shard %d of %d".formatted(limits.shard() + 1, limits.shards());
    return "%s in %s, %s failing%s. %s was %s.\n"
        .formatted(
            count(findings.outcomes().size(), "outcome"),
            count(findings.runs(), "run"),
            failing == 0 ? "none" : failing,
            failing > 1 ? " for " + count(causes, "cause") : "",
            search,
            findings.isComplete() ? "complete" : "bounded: " + String.join("; ", findings.gaps()));
  }

  private Outcome<ProgramEnding> outcome(int index) {
    return findings.outcomes().get(index);
  }

  private void line(String line) {
    text.append(("  " + Words.oneLine(line)).stripTrailing()).append('\n');
  }
}
