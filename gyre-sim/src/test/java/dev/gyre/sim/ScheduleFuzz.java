package dev.gyre.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleException;
import dev.gyre.sim.internal.schedule.ScheduleText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Any text is either refused with its line, or is a schedule that survives being written. */
public class ScheduleFuzz {
  public static void fuzzerTestOneInput(byte[] data) {
    SavedSchedule schedule;
    try {
      schedule = ScheduleText.read(new String(data, UTF_8));
    } catch (ScheduleException refused) {
      assertThat(refused).hasMessageStartingWith("line ");
      return;
    }
    assertThat(ScheduleText.read(ScheduleText.write(schedule, List.of()))).isEqualTo(schedule);
  }

  @Test
  void everySeedAndEveryDamagedByteOfOneIsHandled() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/fuzz/ScheduleFuzz"))) {
      List<Path> seeds = files.toList();
      assertThat(seeds).isNotEmpty();
      for (Path seed : seeds) {
        byte[] bytes = Files.readAllBytes(seed);
        fuzzerTestOneInput(bytes);
        for (int at = 0; at < bytes.length; at++) {
          byte[] damaged = bytes.clone();
          damaged[at] ^= 1;
          fuzzerTestOneInput(damaged);
        }
      }
    }
  }
}
