package dev.gyre.cli.play;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.cli.play.Course.Lesson;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes a course as pages that need no server, by running beforehand all that they can ask for.
 */
final class Export {
  /** Each outcome that is found adds a page. */
  private static final int MOST_ORDERS = 45;

  private Export() {}

  static void write(Course course, Playground playground, Path folder) throws IOException {
    refuseOthersFiles(folder);
    Files.createDirectories(folder.resolve("runs"));
    for (Map.Entry<String, String> file : Site.files(course, /* isExported= */ true).entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    for (Lesson lesson : course.lessons()) {
      for (Program program : lesson.programs()) {
        String name = "runs/%s.%s.js".formatted(lesson.file(), Course.nameOf(program.profile()));
        Files.writeString(folder.resolve(name), runsOf(program, playground));
      }
    }
  }

  private static void refuseOthersFiles(Path folder) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IOException(folder + " is not a folder");
    } else if (Files.exists(folder) && Files.notExists(folder.resolve("ace-licence.txt"))) {
      try (Stream<Path> files = Files.list(folder)) {
        if (files.findAny().isPresent()) {
          throw new IOException(folder + " has other files in it. Name a new or empty folder");
        }
      }
    }
  }

  /** A script, since a page that was opened from a file may fetch nothing else. */
  private static String runsOf(Program program, Playground playground) throws IOException {
    Findings<ProgramEnding> findings = playground.explore(program, MOST_ORDERS);
    Map<String, String> pages = new HashMap<>();
    for (Findings.Outcome<ProgramEnding> outcome : findings.outcomes()) {
      pages.put(
          outcome.schedule().isUsual() ? "" : Playground.textOf(outcome.schedule()),
          playground.run(program, outcome.schedule(), TraceFormat.HTML));
    }
    return "document.currentScript.runs = { findings: %s, pages: %s };\n"
        .formatted(Playground.toJson(findings), JSON.std.asString(pages));
  }
}
