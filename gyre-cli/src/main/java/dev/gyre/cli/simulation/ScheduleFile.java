package dev.gyre.cli.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleException;
import dev.gyre.sim.internal.schedule.ScheduleText;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Reads a schedule from the disk. One that cannot be used ends the command, with its reason. */
public final class ScheduleFile {
  private static final int LONGEST_BYTES = 1 << 20;

  private ScheduleFile() {}

  public static SavedSchedule read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = in.readNBytes(LONGEST_BYTES + 1);
      if (bytes.length > LONGEST_BYTES) {
        throw unusable(file + " is not a schedule: it is longer than 1 MiB");
      }
      return ScheduleText.read(new String(bytes, UTF_8));
    } catch (ScheduleException damage) {
      throw unusable(file + ", " + damage.getMessage());
    } catch (IOException e) {
      throw unusable("cannot read the schedule " + e.getMessage());
    }
  }

  /** The test that it runs, or null if it is a whole program's. */
  public static @Nullable TestProgram testOf(SavedSchedule schedule, Path file) {
    try {
      return schedule.test() == null ? null : TestProgram.parse(schedule.test());
    } catch (IOException damage) {
      throw unusable(file + ": " + damage.getMessage());
    }
  }

  static RuntimeException unusable(String problem) {
    return new CompletionException(new Halt(Halt.Reason.MISFIT, problem));
  }
}
