package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A simulated loop, and a log of what it called. */
abstract class LoopFixture {
  Simulation sim = Simulation.create();
  EventLoop loop = sim.loop();
  final List<String> log = new ArrayList<>();

  @AfterEach
  void closeLoop() {
    sim.close();
  }

  void use(Profile profile) {
    sim.close();
    sim = Simulation.create(profile);
    loop = sim.loop();
  }

  static Duration ms(long millis) {
    return Duration.ofMillis(millis);
  }

  Runnable say(String text) {
    return () -> log.add(text);
  }

  Runnable sayWithTime(String text) {
    return () -> log.add(text + "@" + sim.elapsed().toMillis());
  }

  Runnable sayThenTick(String text) {
    return () -> {
      log.add(text);
      loop.nextTick(say("tick " + text));
    };
  }

  Runnable thenThrow(Runnable first) {
    return () -> {
      first.run();
      throw new ArithmeticException("on purpose");
    };
  }

  void runAndExpect(String... expected) {
    loop.run();
    assertThat(log).containsExactly(expected);
  }
}
