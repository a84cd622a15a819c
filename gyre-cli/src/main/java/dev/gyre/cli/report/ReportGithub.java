package dev.gyre.cli.report;

import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.report.Cause.Line;
import dev.gyre.cli.report.Cause.Racer;
import java.util.List;
import java.util.UUID;

/** A report as the commands by which a job on GitHub Actions annotates lines. */
final class ReportGithub {
  private final StringBuilder commands = new StringBuilder();
  private final String folder;

  private ReportGithub(String folder) {
    this.folder = folder;
  }

  /**
   * Follows {@code text}, in which no line is then taken for a command.
   *
   * @param folder the way from the repository's root to the files' folder, ending in a slash
   */
  static String write(String text, Report report, String folder) {
    String token = UUID.randomUUID().toString();
    ReportGithub github = new ReportGithub(folder);
    report.problems().forEach(it -> github.command("error", "title=Incomplete report", it));
    report.tests().forEach(github::annotate);
    return "::stop-commands::%s\n%s::%s::\n%s".formatted(token, text, token, github.commands);
  }

  private void annotate(Report.Test test) {
    if (test.verdict() == Verdict.NOT_EXPLORED) {
      command("warning", at(test.file(), test.line(), test), test.verdictWithReason());
    }
    for (Cause cause : test.failures()) {
      List<String> places =
          cause.events().stream()
              .map(Racer::stack)
              .flatMap(stack -> stack.stream().filter(Line::own).limit(1))
              .map(frame -> at(frame.file(), frame.line(), test))
              .distinct()
              .toList();
      String first = places.isEmpty() ? at(test.file(), test.line(), test) : places.getFirst();
      command("error", first, CauseText.whole(cause));
      places.stream().skip(1).forEach(it -> command("notice", it, "Fails " + cause.condition()));
    }
  }

  private String at(String file, int line, Report.Test test) {
    return "file=%s%s,title=%s"
        .formatted(
            property(file.startsWith("/") ? file : folder + file),
            line > 0 ? ",line=" + line : "",
            property(test.title() + ": " + test.verdict().words()));
  }

  private void command(String level, String properties, String message) {
    commands.append("::%s %s::%s\n".formatted(level, properties, data(message)));
  }

  private static String data(String text) {
    return Words.printable(text).replace("%", "%25").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
