package dev.gyre.cli.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Signal;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.loop.spi.JvmSignals;
import dev.gyre.sim.internal.files.KeptFiles;
import dev.gyre.sim.internal.files.Leftovers;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** Puts what a simulated program wrote on the disk when the process ends, and says where. */
final class WrittenFiles {
  private static final int MOST_NAMED = 5;

  /** Those that end a process, and that the JVM lets Java hear. */
  private static final List<Signal> FATAL_SIGNALS =
      List.of(Signal.SIGHUP, Signal.SIGINT, Signal.SIGTERM, Signal.SIGALRM, Signal.SIGXCPU);

  private final Leftovers leftovers;
  private boolean isKept;

  private WrittenFiles(Leftovers leftovers) {
    this.leftovers = leftovers;
  }

  static WrittenFiles keepAtExit(Leftovers leftovers) {
    WrittenFiles written = new WrittenFiles(leftovers);
    Runtime.getRuntime().addShutdownHook(new Thread(written::keepOrFail, "gyre-keep-files"));
    return written;
  }

  void keepIfKilled() {
    FATAL_SIGNALS.forEach(signal -> JvmSignals.handle(signal, () -> keepAndDie(signal)));
  }

  private void keepOrFail() {
    if (!keep()) {
      Runtime.getRuntime().halt(SimulatedProgram.COULD_NOT_RUN);
    }
  }

  private void keepAndDie(Signal signal) {
    try (EventLoop real = EventLoop.create()) {
      try {
        keep();
      } finally {
        LoopControl.of(real).backend().processes().die(signal.number());
      }
    }
  }

  /** Returns false if something was lost. */
  private synchronized boolean keep() {
    if (isKept) {
      return true;
    }
    isKept = true;
    KeptFiles kept = leftovers.keepIn(temporaryFolder());
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    report(err, "only in the simulation, the program removed", kept.removed());
    report(
        err,
        "only in the simulation, the program changed the mode or owner of",
        kept.withOtherAttributes());
    report(err, "could not keep", kept.failures());
    if (kept.folder() != null) {
      err.println("gyre: your files are untouched. What the program wrote is in " + kept.folder());
    }
    return kept.failures().isEmpty();
  }

  private static String temporaryFolder() {
    String chosen = System.getenv().getOrDefault("TMPDIR", "");
    return Path.of(chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen)
        .toAbsolutePath()
        .toString();
  }

  private static void report(PrintWriter err, String what, List<String> names) {
    if (!names.isEmpty()) {
      int named = Math.min(MOST_NAMED, names.size());
      String rest = named < names.size() ? " and " + (names.size() - named) + " more" : "";
      String list = FileNames.display(String.join(", ", names.subList(0, named)));
      err.println("gyre: " + what + " " + list + rest);
    }
  }
}
