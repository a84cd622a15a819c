package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Profile;
import dev.gyre.loop.spi.AttributeOperation.Access;
import dev.gyre.sim.internal.schedule.Move;
import dev.gyre.sim.internal.schedule.NamedSchedule;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.story.EventName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final Programs.Program STAT_AND_TIMER =
      (loop, log) -> {
        Programs.stat(loop, () -> log.add("stat"));
        loop.setTimeout(Duration.ofMillis(10), () -> log.add("timer"));
      };

  private static String stored() throws IOException {
    return Files.readString(Path.of("src/test/fixtures/version-1.schedule"));
  }

  @Test
  void aStoredVersion1ScheduleStillReplays() throws IOException {
    SavedSchedule schedule = ScheduleText.read(stored());

    assertThat(Programs.replay(Schedule.usual(schedule.settings()), STAT_AND_TIMER))
        .isEqualTo("stat timer");
    assertThat(Programs.replay(schedule, STAT_AND_TIMER)).isEqualTo("timer stat");
    assertThat(ScheduleText.write(schedule, List.of("the `stat` finished after the 10 ms timer")))
        .isEqualTo(stored());
  }

  @Test
  void aByteOrderMarkAndCrLfChangeNothing() throws IOException {
    assertThat(ScheduleText.read("\uFEFF" + stored().replace("\n", "\r\n")))
        .isEqualTo(ScheduleText.read(stored()));
  }

  @Test
  void damageIsReportedWithItsLine() throws IOException {
    assertDamaged("", "line 1: the schedule is cut short");
    assertDamaged("console.log(1)", "line 1: expected \"gyre-schedule 2\"");
    assertDamaged(
        stored().replace("schedule 1", "schedule 3"),
        "line 1: this Gyre reads schedules of versions 1 and 2, not 3");
    assertDamaged(stored().replace("node24", "node99"), "line 3: expected \"profile");
    assertDamaged(stored().replace("seed 7", "seed " + "9".repeat(30)), "line 4: the seed");
    assertDamaged(stored().replace("stat#1", "stat"), "line 7: expected \"end\", or a deviation");
    assertDamaged(
        stored().replace("end", "2 hold stat#2 1\nend"),
        "line 8: step 2 does not come after step 3");
    assertDamaged(stored().replace("end\n", ""), "line 7: the schedule is cut short");
    assertDamaged(stored() + "more", "line 9: there is more");
  }

  @Test
  void aScheduleThatNoLongerFitsSaysWhere() throws IOException {
    SavedSchedule schedule = ScheduleText.read(stored());
    Programs.Program otherRequest =
        (loop, log) -> {
          Programs.request(loop, new Access("/", 0), log::add);
          loop.setTimeout(Duration.ofMillis(10), () -> {});
        };

    assertThatThrownBy(() -> Programs.replay(schedule, otherRequest))
        .hasMessageContaining(
            "deviation 1 is \"hold stat#1\" at step 3, but the program has come to \"hold access#1\" there");
    assertThatThrownBy(() -> Programs.replay(schedule, (loop, log) -> {}))
        .hasMessageContaining("the program ended after step 0");
    SavedSchedule impossible = ScheduleText.read(stored().replace("#1 3", "#1 9"));
    assertThatThrownBy(() -> Programs.replay(impossible, STAT_AND_TIMER))
        .hasMessageContaining("its answer is 9, and at most 5 is possible");
  }

  private static String named() throws IOException {
    return Files.readString(Path.of("src/test/fuzz/ScheduleFuzz/named.schedule"));
  }

  @Test
  void aScheduleOfNamesIsReadAsItIsWritten() throws IOException {
    NamedSchedule schedule =
        (NamedSchedule) ScheduleText.read("\uFEFF" + named().replace("\n", "\r\n"));

    assertThat(schedule.moves().get(0).event())
        .isEqualTo(new EventName("mkdir", "我的 \"out\"", "lib/a.js", "save", "worker 1", 2));
    assertThat(schedule.moves()).map(Move::waits).containsExactly(true, false, false);
    assertThat(ScheduleText.write(schedule, List.of())).isEqualTo(named());
  }

  @Test
  void anyTextSurvivesInAName() {
    String text = "a\"b\\c\nend\r%41 + \u0085\u2028=";
    Move move =
        new Move(Question.HOLD, new EventName(text, text, text, text, text, 1), 1, 1, null, false);
    var schedule = new NamedSchedule(Settings.of(Profile.NODE24), null, false, List.of(move));

    assertThat(ScheduleText.read(ScheduleText.write(schedule, List.of(text)))).isEqualTo(schedule);
  }

  @Test
  void damageToANameIsReportedWithItsLine() throws IOException {
    assertDamaged(named().replace("outcome fails\n", ""), "line 7: expected \"outcome");
    assertDamaged(named().replace(" nth=2", ""), "line 8: expected nth=NUMBER");
    assertDamaged(named().replace("time=", "tiem="), "line 8: tiem=3 means nothing here");
    assertDamaged(named().replace("time=", "nth="), "line 8: \"nth\" is given twice");
    assertDamaged(named().replace("%22out", "%out"), "line 8: a % must be followed");
    assertDamaged(named().replace("\"report\"", "\"report"), "line 9: expected NAME=VALUE");
    assertDamaged(named().replaceFirst("hold .*", ""), "line 9: a rival must follow");
    assertDamaged(
        named().replaceFirst("rival accept.*", ""), "line 12: expected the rival of the pick");
  }

  private static void assertDamaged(String text, String message) {
    assertThatThrownBy(() -> ScheduleText.read(text)).hasMessageStartingWith(message);
  }
}
