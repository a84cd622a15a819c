package dev.gyre.cli.play;

import static dev.gyre.trace.internal.PageParts.STEPPER;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.gyre.cli.play.Course.Lesson;
import dev.gyre.trace.internal.PageParts;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The playground's files, which are the same whether they are served or exported. */
final class Site {
  static final String RESOURCES = "/dev/gyre/cli/play/";

  /** The version is that of the pom. */
  private static final String ACE = "/META-INF/resources/webjars/ace/1.23.4/";

  private static final List<String> SHARED_MODULES =
      List.of("dom.js", "theme.js", "keys.js", "recording.js");

  private static final List<String> OWN_MODULES =
      List.of(
          "lessons.js",
          "drafts.js",
          "address.js",
          "server.js",
          "exported.js",
          "runs.js",
          "editor.js",
          "gallery.js",
          "lesson-card.js",
          "status.js",
          "stepper.js",
          "predict.js",
          "orders.js",
          "compare.js",
          "share.js",
          "main.js");

  private Site() {}

  /** By name. */
  static Map<String, String> files(Course course, boolean isExported) throws IOException {
    List<String> modules =
        Stream.concat(
                SHARED_MODULES.stream().map(STEPPER::concat),
                OWN_MODULES.stream().map(RESOURCES::concat))
            .toList();
    return Map.of(
        // A frame inherits this page's policy, which must therefore allow the stepper's script.
        "index.html",
        PageParts.read(RESOURCES + "index.html")
            .replace("{{stepper-permit}}", PageParts.permit(PageParts.steppersScript())),
        "play.css",
        PageParts.read(STEPPER + "theme.css") + PageParts.read(RESOURCES + "play.css"),
        "play.js",
        PageParts.bundle(modules),
        "course.js",
        "window.course = " + toJson(course, isExported) + ";\n",
        "ace.js",
        PageParts.read(ACE + "src-min-noconflict/ace.js")
            + "\n"
            + PageParts.read(ACE + "src-min-noconflict/mode-javascript.js"),
        "ace-licence.txt",
        PageParts.read(ACE + "LICENSE"));
  }

  private static String toJson(Course course, boolean isExported) throws IOException {
    Map<String, String> sources = new HashMap<>();
    for (Lesson lesson : course.lessons()) {
      sources.put(lesson.file(), lesson.code());
    }
    return JSON.std.asString(
        Map.of("isExported", isExported, "lessons", course.lessons(), "sources", sources));
  }
}
