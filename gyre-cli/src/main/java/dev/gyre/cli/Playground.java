package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Runs typed code, one program at a time, each in a scratch folder that lasts only that long. */
final class Playground {
  static final int OUTPUT_LIMIT_KIB = 256;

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
  synchronized String run(String code, Profile profile, boolean module, TraceFormat format)
      throws IOException {
    Path scratch = Files.createTempDirectory("gyre-play-").toRealPath();
    try {
      Path file = Files.writeString(scratch.resolve(module ? "main.mjs" : "main.js"), code);
      NodeOptions options =
          new NodeOptions()
              .arguments(List.of(file.toString()))
              .workingDirectory(scratch.toString())
              .execPath("gyre")
              .policy(new PlaygroundPolicy(scratch))
              .stdio((fd, bytes) -> {})
              .loopFactory(EventLoop.builder().profile(profile)::build);
      ByteArrayOutputStream page = new ByteArrayOutputStream();
      Trace.Builder settings = Trace.as(format).program(file.toString()).statements(true);
      ProgramTrace trace = ProgramTrace.attach(options, settings, page, fd -> false);
      BoundedRun.Ending ending = new BoundedRun(timeLimit, OUTPUT_LIMIT_KIB).run(options);
      if (ending.stopReason() == null) {
        trace.finish(ending.exitCode());
      } else {
        trace.abandon(ending.stopReason() + " This is the trace so far.");
      }
      return page.toString(UTF_8);
    } finally {
      delete(scratch);
    }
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
