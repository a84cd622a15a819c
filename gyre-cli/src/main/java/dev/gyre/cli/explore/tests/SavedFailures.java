package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.results.TestId;
import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.cli.simulation.ScheduleFile;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.services.Recording;
import dev.gyre.sim.internal.services.RecordingFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The schedules of a project's failures. None is ever changed or removed: each guards a fix. */
final class SavedFailures {
  private static final String SUFFIX = ".schedule";
  private static final int LONGEST_STEM = 50;

  record Saved(Path path, SavedSchedule schedule, TestProgram program) {}

  private final Path folder;
  private final List<Saved> all = new ArrayList<>();

  /** Reads those that were made with this runner. */
  SavedFailures(Path folder, String runner) throws IOException {
    this.folder = folder.toAbsolutePath();
    if (Files.notExists(folder)) {
      return;
    } else if (!Files.isDirectory(folder)) {
      throw new IOException(folder + " is not a folder");
    }
    try (Stream<Path> files = Files.list(this.folder)) {
      for (Path path : files.filter(it -> it.toString().endsWith(SUFFIX)).sorted().toList()) {
        SavedSchedule schedule = ScheduleFile.read(path);
        TestProgram program = ScheduleFile.testOf(schedule, path);
        if (program != null && program.runner().equals(runner)) {
          all.add(new Saved(path, schedule, program));
        }
      }
    }
  }

  /** Those that were there at the start. */
  List<Saved> all() {
    return all;
  }

  List<Saved> of(TestId test) {
    return all.stream().filter(saved -> saved.program().id().equals(test)).toList();
  }

  /** Gives the file, which is an earlier one if that has the same order. */
  synchronized Path save(
      TestProgram program,
      SavedSchedule schedule,
      List<String> notes,
      @Nullable Recording recording) {
    Path path = saveSchedule(program, schedule, notes);
    try {
      if (recording != null) {
        RecordingFile.save(recording, path);
      }
      return path;
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException("cannot save the replies of " + path + ": " + e, e));
    }
  }

  private Path saveSchedule(TestProgram program, SavedSchedule schedule, List<String> notes) {
    for (Saved saved : of(program.id())) {
      if (saved.schedule().equals(schedule)) {
        return saved.path();
      }
    }
    String words = program.id().title().replaceAll("[^\\p{L}\\p{N}]+", " ").strip();
    int[] stem = words.replace(' ', '-').codePoints().limit(LONGEST_STEM).toArray();
    // Branches that save failures of different tests must not choose one name.
    String name = "%s.%08x.".formatted(new String(stem, 0, stem.length), hashOf(program.id()));
    Path path =
        IntStream.iterate(1, number -> number + 1)
            .mapToObj(
                number -> folder.resolve((words.isEmpty() ? "test" : "") + name + number + SUFFIX))
            .filter(Files::notExists)
            .findFirst()
            .orElseThrow();
    try {
      Files.createDirectories(folder);
      return Files.writeString(path, ScheduleText.write(schedule, notes));
    } catch (IOException e) {
      throw new UncheckedIOException(new IOException("cannot save " + path + ": " + e, e));
    }
  }

  private static int hashOf(TestId test) {
    return List.of(test.file(), test.path(), test.occurrence()).hashCode();
  }
}
