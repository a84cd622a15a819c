package dev.gyre.cli.play;

import static dev.gyre.cli.Traced.pick;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gyre.cli.Traced;
import dev.gyre.cli.play.Course.Lesson;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds each lesson's answer to what Gyre does. */
class CourseTest {
  private static final int RUNS_TO_FIND_A_RACE = 8;

  @TestFactory
  List<DynamicTest> everyLessonPrintsItsAnswerInEachOfItsProfiles() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Lesson lesson : Course.load().lessons()) {
      for (Program program : lesson.programs()) {
        tests.add(
            dynamicTest(lesson.file() + " " + program.profile(), () -> check(lesson, program)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static void check(Lesson lesson, Program program) throws IOException {
    String trace = Shared.PLAYGROUND.run(program, TraceFormat.JSONL);
    List<String> answer = lesson.prints().get(Course.nameOf(program.profile()));

    assertThat(Traced.events(trace, "output")).map(it -> pick(it, "/text")).isEqualTo(answer);
    assertThat(pick(Traced.events(trace, "finish").get(0), "/exitCode")).isEqualTo("0");
    if (lesson.isRace() && program.equals(lesson.programs().getFirst())) {
      checkRace(program, trace, answer);
    }
  }

  /** What a search can swap is never put down to the loop's rules. */
  private static void checkRace(Program program, String trace, List<String> usual)
      throws IOException {
    var outcomes = Shared.PLAYGROUND.explore(program, RUNS_TO_FIND_A_RACE).outcomes();
    assertThat(outcomes).hasSizeGreaterThan(1);
    for (var outcome : outcomes) {
      List<String> other = outcome.ending().stdout().lines().toList();
      int parting = Arrays.mismatch(usual.toArray(), other.toArray());
      if (parting >= 0 && usual.contains(other.get(parting))) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        Trace.as(TraceFormat.TEXT)
            .why(usual.get(parting), other.get(parting))
            .convert(new ByteArrayInputStream(trace.getBytes(UTF_8)), text);
        assertThat(text.toString(UTF_8)).contains("it may be a race");
      }
    }
  }
}
