package dev.gyre.example;

import static dev.gyre.trace.TraceFormat.TEXT;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Profile;
import dev.gyre.trace.Trace;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextFormatTest {
  private static List<String> reasons(Profile profile, Traces.Program program) throws IOException {
    return Traces.record(Trace.as(TEXT), profile, program)
        .lines()
        .filter(line -> line.contains("↳"))
        .map(line -> line.substring(line.indexOf('↳') + 2))
        .toList();
  }

  @Test
  void showsATreeByTurnAndPhase() throws IOException {
    String text =
        Traces.record(
            TEXT,
            (simulation, loop, out) -> {
              loop.setTimeout(ofMillis(1), () -> out.println("timer"));
              loop.setImmediate(() -> loop.nextTick(() -> out.println("tick")));
              out.println("script");
            });

    assertThat(text.replaceAll("TextFormatTest.java:\\d+", "HERE"))
        .isEqualTo(
            """
            Java program (node24)
            main
              │ script
            turn 1
              poll  may not block: an immediate is queued
              check
                immediate #1  from HERE, waited 0.00 ms, ran 0.00 ms
                  tick #2  from HERE by #1, waited 0.00 ms, ran 0.00 ms
                    │ tick
            turn 2
              poll  may block for 1 ms, until the nearest timer
              timers
                timer #3 [timeout of 1 ms]  from HERE, waited 1.00 ms, ran 0.00 ms
                  ↳ the 1 ms timer was not yet due when the timers phase ran
                  │ timer
            ended after 1.00 ms and 2 turns
            """);
  }

  @Test
  void showsABrowsersTasksWithNoTurnsOrPhases() throws IOException {
    String text =
        Traces.record(
            Trace.as(TEXT),
            Profile.BROWSER,
            (simulation, loop, out) -> loop.setTimeout(ofMillis(5), () -> out.println("timer")));

    assertThat(text.replaceAll("TextFormatTest.java:\\d+", "HERE"))
        .isEqualTo(
            """
            Java program (browser)
            tasks
              timer #1 [timeout of 5 ms]  from HERE, waited 5.00 ms, ran 0.00 ms
                │ timer
            ended after 5.00 ms
            """);
  }

  @Test
  void saysThatTicksComeFirstOnlyWhereOneOvertookAMicrotask() throws IOException {
    assertThat(
            reasons(
                Profile.NODE24,
                (simulation, loop, out) -> {
                  loop.queueMicrotask(() -> {});
                  loop.queueMicrotask(() -> {});
                  loop.nextTick(() -> {});
                }))
        .containsExactly("ticks drain before microtasks");
    assertThat(
            reasons(
                Profile.NODE24,
                (simulation, loop, out) -> {
                  loop.nextTick(() -> {});
                  loop.queueMicrotask(() -> {});
                }))
        .isEmpty();
  }

  @Test
  void saysWhyATickWaitedForMicrotasks() throws IOException {
    assertThat(
            reasons(
                Profile.NODE24,
                (simulation, loop, out) -> {
                  loop.queueMicrotask(() -> loop.nextTick(() -> {}));
                  loop.queueMicrotask(() -> {});
                }))
        .containsExactly("once microtasks are running, their queue empties before the next tick");
  }

  @Test
  void saysWhyATimerWonTheRace() throws IOException {
    assertThat(
            reasons(
                Profile.NODE24,
                (simulation, loop, out) -> {
                  loop.setImmediate(() -> {});
                  loop.setTimeout(ofMillis(1), () -> {});
                  simulation.block(ofMillis(1));
                }))
        .containsExactly("the 1 ms timer was already due when the timers phase ran");
  }

  @Test
  void saysWhyAnImmediateWinsAfterPoll() throws IOException {
    assertThat(
            reasons(
                Profile.NODE24,
                (simulation, loop, out) ->
                    loop.queueWork(
                        () -> 1,
                        (error, result) -> {
                          loop.setTimeout(ofMillis(1), () -> {});
                          loop.setImmediate(() -> {});
                          simulation.block(ofMillis(5));
                        })))
        .containsExactly("the check phase came before the next timers phase");
  }

  @Test
  void saysWhyAnImmediateWaitedATurn() throws IOException {
    assertThat(
            reasons(
                Profile.NODE24,
                (simulation, loop, out) -> loop.setImmediate(() -> loop.setImmediate(() -> {}))))
        .containsExactly("queued during the check phase, so it waited for the next turn");
  }

  @Test
  void saysThatOverdueTimersRunListByList() throws IOException {
    assertThat(
            reasons(
                Profile.NODE24,
                (simulation, loop, out) -> {
                  loop.setTimeout(ofMillis(10), () -> {});
                  loop.setTimeout(ofMillis(15), () -> {});
                  simulation.block(ofMillis(8));
                  loop.setTimeout(ofMillis(10), () -> {});
                  simulation.block(ofMillis(10));
                }))
        .containsExactly("overdue timers run list by list, and the 10 ms list came first");
  }

  @Test
  void saysWhyATimerWasLate() throws IOException {
    assertThat(
            reasons(
                Profile.NODE24,
                (simulation, loop, out) -> {
                  loop.setTimeout(ofMillis(10), () -> {});
                  simulation.block(ofMillis(100));
                }))
        .containsExactly("90 ms late: a timer cannot interrupt other work");
  }

  @Test
  void saysThatNode10DrainsAfterTheBatch() throws IOException {
    assertThat(
            reasons(
                Profile.NODE10,
                (simulation, loop, out) -> {
                  loop.setImmediate(() -> loop.nextTick(() -> {}));
                  loop.setImmediate(() -> {});
                }))
        .containsExactly(
            "Node 10 drains after a whole list of timers or batch of immediates, not after each");
  }

  @Test
  void onlyGyreColoursTheTerminal() throws IOException {
    Traces.Program clearsScreen = (simulation, loop, out) -> out.println("\033[2J");

    assertThat(Traces.record(TEXT, clearsScreen)).contains("\\x1b[2J").doesNotContain("\033");
    assertThat(Traces.record(Trace.as(TEXT).color(true), Profile.NODE24, clearsScreen))
        .contains("\033[1m\\x1b[2J\033[0m");
  }
}
