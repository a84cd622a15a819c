package dev.gyre.cli.explore;

import dev.gyre.cli.explore.Exploration.Conclusion;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.cli.trace.ReplayTrace;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Findings.Outcome;
import dev.gyre.sim.internal.services.RecordingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code gyre explore FILE}. */
final class ProgramExploration {
  private final Exploration asked;
  private final RunOptions run;
  private final @Nullable Path schedules;
  private final ExploredProgram program;

  ProgramExploration(Exploration asked) {
    this.asked = asked;
    run = asked.run();
    schedules = asked.search().schedules;
    program = new ExploredProgram(asked.programs(), asked.runs());
  }

  Conclusion carryOut() throws IOException {
    String file = programFile();
    long startNanos = System.nanoTime();
    if (schedules != null && !schedules.toFile().mkdirs() && !Files.isDirectory(schedules)) {
      throw new IOException("cannot make the folder " + schedules);
    }
    Findings<ProgramEnding> findings = search();
    List<String> saved = save(findings, Path.of(file).getFileName().toString());
    Conclusion conclusion = conclude(findings.outcomes().stream().map(Outcome::ending).toList());
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    new ProgramReport(
            findings, asked.limits(), saved, file, run.words(), conclusion.doubt(), elapsed)
        .write(asked.reports(), schedule -> ReplayTrace.of(program, schedule, file, asked.runs()));
    return conclusion;
  }

  private Findings<ProgramEnding> search() {
    try (ProgressLine progress = new ProgressLine()) {
      return program.search(
          asked.settings(),
          asked.limits(),
          (runs, outcomes, failures) -> {
            progress.show(
                "Run %,d. Outcomes: %d, failing: %d.".formatted(runs, outcomes, failures));
            return asked.budget().lasts();
          });
    }
  }

  private Conclusion conclude(List<ProgramEnding> endings) {
    if (endings.stream().anyMatch(it -> it.failed() && program.doubtOf(it) == null)) {
      return new Conclusion(true, null);
    }
    return new Conclusion(
        false,
        endings.stream().map(program::doubtOf).filter(Objects::nonNull).findFirst().orElse(null));
  }

  /** A missing program would otherwise be reported as one that fails in every order. */
  private String programFile() throws IOException {
    if (asked.search().runner != null) {
      throw run.usageError("--runner needs --test");
    } else if (run.arguments.isEmpty() || run.arguments.getFirst().equals("-")) {
      throw run.usageError("explore needs a FILE");
    }
    String file = run.arguments.getFirst();
    if (!Files.isRegularFile(Path.of(file))) {
      throw new IOException("there is no file " + file);
    }
    return file;
  }

  private List<String> save(Findings<ProgramEnding> findings, String name) throws IOException {
    Path folder = schedules == null ? Files.createTempDirectory("gyre-schedules-") : schedules;
    String shard = asked.search().shard;
    String part = shard.equals("1/1") ? "" : ".shard-" + shard.replace("/", "-of-");
    List<String> paths = new ArrayList<>();
    for (Outcome<ProgramEnding> outcome : findings.outcomes()) {
      Path path = folder.resolve(name + part + "." + (paths.size() + 1) + ".schedule");
      Files.writeString(
          path, ScheduleText.write(outcome.account().saved(), outcome.account().sentences()));
      RecordingFile.save(outcome.ending().recording(), path);
      paths.add(path.toAbsolutePath().toString());
    }
    return paths;
  }
}
