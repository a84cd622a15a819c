package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Profile;
import dev.gyre.loop.Timeout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class TimerPropertiesTest {
  @Property(seed = "1", tries = 300)
  void onAPunctualLoopEachTimerFiresExactlyWhenDueUnlessCancelled(
      @ForAll Profile profile,
      @ForAll @Size(max = 80) List<@IntRange(min = 1, max = 40) Integer> delays) {
    Map<Integer, Long> fired = new HashMap<>();
    Map<Integer, Long> expected = new HashMap<>();
    try (Simulation sim = Simulation.create(profile)) {
      List<Timeout> timers = new ArrayList<>();
      for (int delay : delays) {
        int index = timers.size();
        Runnable record = () -> fired.merge(index, sim.elapsed().toMillis(), Long::sum);
        timers.add(sim.loop().setTimeout(Duration.ofMillis(delay), record));
        expected.put(index, (long) delay);
        if (delay % 3 == 0) {
          int victim = delay % timers.size();
          timers.get(victim).cancel();
          expected.remove(victim);
        }
      }
      sim.loop().run();
    }
    assertThat(fired).isEqualTo(expected);
  }
}
