package dev.gyre.cli.play;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.gyre.loop.Profile;
import dev.gyre.trace.internal.PageParts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The lessons, in order. */
record Course(List<Lesson> lessons) {
  /**
   * One puzzle.
   *
   * @param prints the usual order's lines, in each profile that offers the lesson
   * @param isRace whether the answer says that another order is legal in the first of those
   */
  public record Lesson(
      String file,
      String chapter,
      String title,
      String text,
      String answer,
      Map<String, List<String>> prints,
      boolean isRace) {
    String code() throws IOException {
      return PageParts.read(Site.RESOURCES + "lessons/" + file);
    }

    List<Program> programs() throws IOException {
      List<Program> programs = new ArrayList<>();
      for (String name : prints.keySet()) {
        Profile profile = Profile.valueOf(name.toUpperCase(Locale.ROOT));
        programs.add(new Program(code(), profile, file.endsWith(".mjs")));
      }
      return programs;
    }
  }

  static Course load() throws IOException {
    return new Course(
        JSON.std.listOfFrom(Lesson.class, PageParts.read(Site.RESOURCES + "course.json")));
  }

  static String nameOf(Profile profile) {
    return profile.name().toLowerCase(Locale.ROOT);
  }
}
