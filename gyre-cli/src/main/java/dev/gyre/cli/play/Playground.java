package dev.gyre.cli.play;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.cli.explore.ExploredProgram;
import dev.gyre.cli.explore.FindingsJson;
import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.cli.trace.ProgramTrace;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SharedEngine;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** Runs typed code, one program at a time, each in a scratch folder that lasts only that long. */
final class Playground {
  static final int OUTPUT_LIMIT_KIB = 256;
  private static final int MOST_ORDERS = 300;

  private static final String WARM_UP =
      """
      setTimeout(async () => console.log(await 1, {}), 0);
      setImmediate(() => process.nextTick(() => require('fs').readFile(__filename, () => {})));
      """;

  private final Duration timeLimit;

  Playground(Duration timeLimit) {
    this.timeLimit = timeLimit;
  }

  /** Makes the first real run quick, and its timers as punctual as those of later ones. */
  void warmUp() throws IOException {
    run(WARM_UP, Profile.NODE24, false, TraceFormat.HTML);
  }

  /** Returns the program's trace. */
  String run(String code, Profile profile, boolean module, TraceFormat format) throws IOException {
    return inScratch(
        code,
        module,
        file ->
            trace(options(file).loopFactory(EventLoop.builder().profile(profile)::build), format));
  }

  /** Returns the stepper's page for one of the orders that {@link #explore} found. */
  String replay(String code, SavedSchedule schedule, boolean module) throws IOException {

    return inScratch(
        code,
        module,
        file -> {
          NodeOptions options = options(file);
          SimulatedProgram.replay(options, schedule);
          return trace(options, TraceFormat.HTML);
        });
  }

  /** Returns the JSON of {@code gyre explore}, with each schedule's text in place of its path. */
  String explore(String code, Profile profile, boolean module) throws IOException {
    return inScratch(code, module, file -> explore(file, profile));
  }

  private String explore(Path file, Profile profile) throws IOException {
    try (SharedEngine engine = new SharedEngine();
        ExploredProgram program =
            new ExploredProgram(
                () -> options(file).sharedEngine(engine), timeLimit, OUTPUT_LIMIT_KIB)) {
      long endNanos = System.nanoTime() + timeLimit.toNanos();
      Findings<ProgramEnding> findings =
          program.search(
              Settings.of(profile),
              new Limits(MOST_ORDERS, MOST_ORDERS, 0, 1),
              (runs, outcomes, failures) -> System.nanoTime() - endNanos < 0);
      return FindingsJson.write(
          findings,
          findings.outcomes().stream()
              .map(it -> ScheduleText.write(it.schedule(), List.of()))
              .toList());
    }
  }

  private interface Use {
    String of(Path file) throws IOException;
  }

  private synchronized String inScratch(String code, boolean module, Use use) throws IOException {
    Path scratch = Files.createTempDirectory("gyre-play-").toRealPath();
    try {
      return use.of(Files.writeString(scratch.resolve(module ? "main.mjs" : "main.js"), code));
    } finally {
      delete(scratch);
    }
  }

  private static NodeOptions options(Path file) {
    Path scratch = requireNonNull(file.getParent());
    return new NodeOptions()
        .arguments(List.of(file.toString()))
        .workingDirectory(scratch.toString())
        .execPath("gyre")
        .policy(new PlaygroundPolicy(scratch))
        .stdio((fd, bytes) -> {});
  }

  private String trace(NodeOptions options, TraceFormat format) throws IOException {
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    Trace.Builder settings =
        Trace.as(format).program(options.arguments().getFirst()).statements(true);
    ProgramTrace trace = ProgramTrace.attach(options.stepping(true), settings, page, fd -> false);
    BoundedRun.Ending ending;
    try {
      ending = new BoundedRun(timeLimit, OUTPUT_LIMIT_KIB).run(options);
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof Halt halt)) {
        throw e;
      }
      ending = new BoundedRun.Ending(BoundedRun.STOPPED, "Stopped: " + halt.getMessage());
    }
    if (ending.stopReason() == null) {
      trace.finish(ending.exitCode());
    } else {
      trace.abandon(ending.stopReason() + " This is the trace so far.");
    }
    return page.toString(UTF_8);
  }

  private static void delete(Path path) throws IOException {
    if (!Files.isSymbolicLink(path) && Files.isDirectory(path)) {
      // The program may have taken the rights to its own folders away.
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      try (Stream<Path> children = Files.list(path)) {
        for (Path child : children.toList()) {
          delete(child);
        }
      }
    }
    Files.deleteIfExists(path);
  }
}
