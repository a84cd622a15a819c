package dev.gyre.example;

import static dev.gyre.trace.TraceFormat.HTML;
import static dev.gyre.trace.TraceFormat.TEXT;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Profile;
import dev.gyre.trace.Trace;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class WhyTest {
  private static final String RULES = "The loop's rules decided this, not timing.";
  private static final String TIMING = "Timing decided this, so it may be a race.";

  private static final Traces.Program TIMER_AND_IMMEDIATE =
      (simulation, loop, out) -> {
        loop.setTimeout(ofMillis(1), () -> out.println("b"));
        loop.setImmediate(() -> loop.nextTick(() -> out.println("a")));
      };

  private static final Traces.Program TWO_TIMERS =
      (simulation, loop, out) -> {
        loop.setTimeout(ofMillis(1), () -> loop.nextTick(() -> out.println("a")));
        loop.setTimeout(ofMillis(1), () -> out.println("b"));
      };

  private static String why(Profile profile, Traces.Program program) throws IOException {
    String text = Traces.record(Trace.as(TEXT).why("b", "a"), profile, program);
    return text.substring(text.lastIndexOf("\n\n") + 2).replaceAll(" from line \\d+", "");
  }

  @Test
  void aRaceIsPutDownToTheCallbacksThatRacedAndThePageSaysTheSame() throws IOException {
    assertThat(why(Profile.NODE24, TIMER_AND_IMMEDIATE))
        .isEqualTo(
            """
            Why “a” came before “b”
              the immediate (#1) → the tick (#2) → “a”
              the timeout of 1 ms (#3) → “b”
              The immediate ran before the timeout of 1 ms: the timer was not yet due when the timers phase ran.
              The tick ran before the timeout of 1 ms: ticks and microtasks all run before the loop goes on.
              Timing decided this, so it may be a race. "gyre explore" searches for the other order.
            """);
    List<String> lines =
        Traces.record(Trace.as(TEXT).why("a", "b"), Profile.NODE24, TIMER_AND_IMMEDIATE)
            .lines()
            .toList();
    assertThat(Traces.record(HTML, TIMER_AND_IMMEDIATE))
        .contains(lines.get(lines.size() - 3).strip(), TIMING);
  }

  @Test
  void theSameTwoAreNoRaceAfterPoll() throws IOException {
    assertThat(
            why(
                Profile.NODE24,
                (simulation, loop, out) ->
                    loop.queueWork(
                        () -> 1,
                        (error, result) -> TIMER_AND_IMMEDIATE.start(simulation, loop, out))))
        .contains("reaches the check phase before the timers phase", RULES);
  }

  @Test
  void theRuleIsThatOfTheProfile() throws IOException {
    assertThat(why(Profile.NODE24, TWO_TIMERS)).contains("“a” came before", "share a list", RULES);
    assertThat(why(Profile.BROWSER, TWO_TIMERS)).contains("tasks of one delay", RULES);
    assertThat(why(Profile.NODE10, TWO_TIMERS))
        .contains("“b” came before", "Node 10 runs all the due timers", TIMING);
  }

  @Test
  void aLineThatWasNotPrintedIsNamed() throws IOException {
    assertThat(why(Profile.NODE24, (simulation, loop, out) -> out.println("b")))
        .isEqualTo("Cannot say why: no line with “a” was printed.\n");
  }

  @Test
  void onlyTextCanSayWhy() {
    assertThatThrownBy(() -> Trace.as(HTML).why("a", "b")).hasMessageContaining("Only a text");
  }
}
