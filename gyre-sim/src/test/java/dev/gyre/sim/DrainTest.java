package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Immediate;
import dev.gyre.loop.Profile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DrainTest extends LoopFixture {
  @Test
  void ticksAndMicrotasksTakeTurnsUntilBothAreEmpty() {
    loop.queueMicrotask(sayThenTick("first"));
    loop.queueMicrotask(say("second"));
    loop.nextTick(sayThenTick("tick"));
    runAndExpect("tick", "tick tick", "first", "second", "tick first");
  }

  @Test
  void aDrainSeparatesImmediates() {
    loop.setImmediate(sayThenTick("a"));
    loop.setImmediate(say("b"));
    runAndExpect("a", "tick a", "b");
  }

  @Test
  void node10DrainsAfterTheBatch() {
    use(Profile.NODE10);
    loop.setImmediate(sayThenTick("a"));
    loop.setImmediate(say("b"));
    runAndExpect("a", "b", "tick a");
  }

  @Test
  void aTickCanCancelTheNextImmediate() {
    Immediate[] next = new Immediate[1];
    loop.setImmediate(() -> loop.nextTick(next[0]::cancel));
    next[0] = loop.setImmediate(say("cancelled"));
    loop.setImmediate(say("last"));
    runAndExpect("last");
  }

  @Test
  void aThrowPostponesTheDrainPastTheNextImmediate() {
    loop.onUncaughtError(error -> log.add("uncaught"));
    loop.setImmediate(thenThrow(sayThenTick("a")));
    loop.setImmediate(say("b"));
    runAndExpect("a", "uncaught", "b", "tick a");
  }

  @Test
  void aThrowingTickAbandonsTheDrainButAThrowingMicrotaskDoesNot() {
    loop.onUncaughtError(error -> log.add("uncaught"));
    loop.setTimeout(ms(1), say("timer"));
    sim.block(ms(1));
    loop.nextTick(thenThrow(say("tick")));
    loop.queueMicrotask(thenThrow(say("microtask")));
    loop.queueMicrotask(say("last"));
    runAndExpect("tick", "uncaught", "timer", "microtask", "uncaught", "last");
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void anUncaughtErrorEndsTheRunAndTheNextRunLosesNothing(Profile profile) {
    use(profile);
    for (String name : new String[] {"1", "2"}) {
      loop.nextTick(thenThrow(say("tick " + name)));
      loop.setTimeout(ms(5), thenThrow(say("timer " + name)));
      loop.setImmediate(thenThrow(say("immediate " + name)));
      loop.execute(thenThrow(say("task " + name)));
      loop.newTimer(() -> {}).close(thenThrow(say("close " + name)));
    }
    for (int thrown = 1; thrown <= 10; thrown++) {
      assertThatThrownBy(loop::run).isInstanceOf(ArithmeticException.class);
      assertThat(log).hasSize(thrown).doesNotHaveDuplicates();
    }
    loop.run();
    assertThat(loop.isAlive()).isFalse();
  }
}
