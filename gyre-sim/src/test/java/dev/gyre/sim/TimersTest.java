package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Profile;
import dev.gyre.loop.Timeout;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TimersTest extends LoopFixture {
  @ParameterizedTest
  @CsvSource({
    "NODE24, a;tick a;c;tick c;b",
    "NODE10, a;c;tick a;tick c;b",
    "BROWSER, a;tick a;b;c;tick c"
  })
  void overdueTimersRunListByListExceptInABrowser(Profile profile, String expected) {
    use(profile);
    loop.setTimeout(ms(5), sayThenTick("a"));
    loop.setTimeout(ms(8), say("b"));
    sim.block(ms(12));
    loop.setTimeout(ms(5), sayThenTick("c"));
    sim.block(ms(10));
    runAndExpect(expected.split(";", -1));
  }

  @ParameterizedTest
  @CsvSource({"NODE24, 1", "NODE10, 1", "BROWSER, 0"})
  void aDelayOfZeroOrLessIsTheShortest(Profile profile, int shortest) {
    use(profile);
    loop.setTimeout(Duration.ZERO, sayWithTime("zero"));
    loop.setTimeout(ms(-5), sayWithTime("negative"));
    runAndExpect("zero@" + shortest, "negative@" + shortest);
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void javaDelaysDoNotOverflow(Profile profile) {
    use(profile);
    Timeout never = loop.setTimeout(ChronoUnit.FOREVER.getDuration(), say("never"));
    loop.setTimeout(Duration.ofDays(60), never::cancel);
    runAndExpect();
    assertThat(sim.elapsed()).isEqualTo(Duration.ofDays(60));
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void refreshPostponesOrRevivesATimerButNotACancelledOne(Profile profile) {
    use(profile);
    Timeout timer = loop.setTimeout(ms(10), sayWithTime("timer"));
    loop.setTimeout(ms(5), timer::refresh);
    loop.setTimeout(ms(20), timer::refresh);
    loop.setTimeout(ms(40), timer::cancel);
    loop.setTimeout(ms(50), timer::refresh);
    runAndExpect("timer@15", "timer@30");
  }

  @Test
  void anIntervalCountsFromTheStartOfItsCallbackAndMakesNothingUp() {
    long[] busyMillis = {4, 25, 0, 0};
    Timeout[] interval = new Timeout[1];
    interval[0] =
        loop.setInterval(
            ms(10),
            () -> {
              sayWithTime("beat").run();
              sim.block(ms(busyMillis[log.size() - 1]));
              if (log.size() == busyMillis.length) {
                interval[0].cancel();
              }
            });
    runAndExpect("beat@10", "beat@20", "beat@45", "beat@55");
  }

  @Test
  void aCancelledHeadLeavesItsListsExpiry() {
    Timeout head = loop.setTimeout(ms(10), say("cancelled"));
    loop.setTimeout(ms(12), say("due at 12"));
    sim.block(ms(5));
    loop.setTimeout(ms(10), say("due at 15"));
    head.cancel();
    sim.block(ms(20));
    runAndExpect("due at 15", "due at 12");
  }

  @Test
  void node10GivesAFractionalDelayItsOwnList() {
    use(Profile.NODE10);
    loop.setTimeout(ms(10), say("10"));
    loop.setTimeout(ms(15), say("15"));
    sim.block(ms(20));
    loop.setTimeout(ms(10).plusNanos(900_000), say("10.9"));
    sim.block(ms(15));
    runAndExpect("10", "15", "10.9");
  }

  @Test
  void aBrowserClampsTimersDeepInAChain() {
    use(Profile.BROWSER);
    chain(8);
    runAndExpect("@0", "@0", "@0", "@0", "@0", "@0", "@4", "@8");
  }

  private void chain(int links) {
    if (links > 0) {
      loop.setTimeout(
          Duration.ZERO,
          () -> {
            sayWithTime("").run();
            chain(links - 1);
          });
    }
  }
}
