package dev.gyre.cli.explore;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.sim.internal.files.FileDifference;
import dev.gyre.sim.internal.search.Findings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that an outcome leaves, for a person to read. */
final class FilesText {
  private FilesText() {}

  /** A line for each file that some other outcome does not leave so. */
  static List<String> tellingApart(ProgramEnding ending, Findings<ProgramEnding> findings) {
    Set<Object> common = identitiesOf(ending);
    findings.outcomes().forEach(other -> common.retainAll(identitiesOf(other.ending())));
    return ending.files().stream()
        .filter(file -> !common.contains(file.identity()))
        .map(file -> FileNames.display(file.path()) + ": " + describe(file))
        .toList();
  }

  private static Set<Object> identitiesOf(ProgramEnding ending) {
    return new HashSet<>(ending.files().stream().map(FileDifference::identity).toList());
  }

  private static String describe(FileDifference file) {
    String text =
        '"' + new String(JsonStringEncoder.getInstance().quoteAsString(file.text())) + '"';
    return switch (file.type()) {
      case "file" ->
          "mode %o, %d byte%s, %s"
              .formatted(file.mode(), file.size(), file.size() == 1 ? "" : "s", text);
      case "directory" -> "a directory, mode %o".formatted(file.mode());
      case "link" -> "a link to " + text;
      default -> file.type();
    };
  }
}
