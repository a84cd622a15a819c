package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.AsyncHandle;
import dev.gyre.loop.PhaseHandle;
import dev.gyre.loop.Profile;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.TimerHandle;
import org.junit.jupiter.api.Test;

class PhasesTest extends LoopFixture {
  private void occupyEveryPhase() {
    loop.newTimer(say("timer")).start(ms(0));
    loop.newTimer(() -> {}).close(say("close"));
    loop.setImmediate(say("immediate"));
    loop.onCheck(say("check"));
    loop.queueWork(() -> "poll", (error, result) -> log.add(result));
    loop.onPrepare(say("prepare"));
    loop.onIdle(say("idle"));
  }

  @Test
  void timersEndATurn() {
    occupyEveryPhase();
    loop.run(RunMode.NO_WAIT);
    assertThat(log)
        .containsExactly("idle", "prepare", "poll", "check", "immediate", "close", "timer");
  }

  @Test
  void timersBeginATurnOfNode10() {
    use(Profile.NODE10);
    occupyEveryPhase();
    loop.run(RunMode.NO_WAIT);
    assertThat(log)
        .containsExactly("timer", "idle", "prepare", "poll", "check", "immediate", "close");
  }

  @Test
  void theFirstTurnFollowsTheFirstTimersEvenIfNothingIsLeftAlive() {
    loop.onCheck(say("check")).unref();
    loop.newTimer(say("timer")).start(ms(0));
    runAndExpect("timer", "check");
  }

  @Test
  void aDeadLoopRunsNothingButItsDrain() {
    loop.setTimeout(ms(1), say("overdue")).unref();
    loop.setImmediate(say("immediate")).unref();
    loop.nextTick(say("tick"));
    sim.block(ms(5));
    runAndExpect("tick");
  }

  @Test
  void pollWakesForAnUnreferencedTimerToo() {
    loop.setTimeout(ms(10), sayWithTime("unreferenced")).unref();
    loop.setTimeout(ms(20), sayWithTime("referenced"));
    loop.setTimeout(ms(30), say("too late")).unref();
    runAndExpect("unreferenced@10", "referenced@20");
  }

  @Test
  void anIdleHandleKeepsPollFromBlocking() {
    loop.setTimeout(ms(10), say("timer"));
    PhaseHandle idle = loop.onIdle(() -> {});
    loop.run(RunMode.ONCE);
    assertThat(sim.elapsed()).isZero();
    idle.stop();
    assertThat(loop.run(RunMode.ONCE)).isFalse();
    assertThat(log).containsExactly("timer");
  }

  @Test
  void noWaitNeverBlocksAndSaysWhetherMoreIsToCome() {
    loop.setTimeout(ms(10), say("timer"));
    assertThat(loop.run(RunMode.NO_WAIT)).isTrue();
    assertThat(sim.elapsed()).isZero();
    sim.block(ms(10));
    assertThat(loop.run(RunMode.NO_WAIT)).isFalse();
    assertThat(log).containsExactly("timer");
  }

  @Test
  void onceInNode10FiresTheTimerItSleptFor() {
    use(Profile.NODE10);
    loop.setTimeout(ms(10), sayWithTime("timer"));
    loop.run(RunMode.ONCE);
    assertThat(log).containsExactly("timer@10");
  }

  @Test
  void stopFinishesTheTurnAndLosesNothing() {
    loop.setTimeout(ms(10), sayWithTime("timer"));
    loop.onPrepare(loop::stop).unref();
    loop.onCheck(sayWithTime("check")).unref();
    runAndExpect("check@0");
    sim.block(ms(10));
    runAndExpect("check@0", "timer@10", "check@10");
  }

  @Test
  void handlesOfOnePhaseRunLastStartedFirst() {
    loop.onCheck(say("first"));
    loop.onCheck(say("second"));
    loop.run(RunMode.NO_WAIT);
    assertThat(log).containsExactly("second", "first");
  }

  @Test
  void closeCallbacksRunLastFirstAndOneClosedMeanwhileWaitsATurn() {
    TimerHandle late = loop.newTimer(() -> {});
    loop.newTimer(() -> {}).close(sayThenTick("first"));
    loop.newTimer(() -> {})
        .close(
            () -> {
              log.add("second");
              late.close(say("late"));
              loop.setImmediate(say("immediate"));
            });
    runAndExpect("second", "first", "tick first", "immediate", "late");
  }

  @Test
  void sendsShareOneCallback() {
    AsyncHandle wake = loop.onWake(say("woken"));
    wake.send();
    wake.send();
    loop.setImmediate(wake::close);
    runAndExpect("woken");
  }

  @Test
  void aRequestFromAPoolCallbackNeedsAnotherTurn() {
    loop.queueWork(
        () -> 1,
        (error, first) -> {
          loop.queueWork(() -> 2, (again, second) -> log.add("second"));
          loop.setImmediate(say("immediate"));
        });
    runAndExpect("immediate", "second");
  }

  @Test
  void aTimerHandleRepeatsUntilAnEarlierOneStopsIt() {
    TimerHandle repeating = loop.newTimer(sayWithTime("beat"));
    loop.newTimer(repeating::stop).start(ms(25));
    repeating.start(ms(5), ms(10));
    runAndExpect("beat@5", "beat@15");
  }
}
