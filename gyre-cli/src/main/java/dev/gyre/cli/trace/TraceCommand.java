package dev.gyre.cli.trace;

import dev.gyre.cli.program.Launch;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.cli.simulation.SimulationOptions;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Stdio;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "trace",
    description = "Run a program, and show why its callbacks ran in that order.")
public final class TraceCommand implements Callable<Integer> {
  @Mixin FormatOptions destination = new FormatOptions();

  @Option(
      names = "--statements",
      negatable = true,
      description = "Record each statement and call, for the page. The default for html.")
  @Nullable Boolean statements;

  @Mixin RunOptions run = new RunOptions();
  @Mixin SimulationOptions simulation = new SimulationOptions();

  private volatile boolean exited;

  @Override
  public Integer call() throws IOException {
    NodeOptions options = simulation.applyTo(run);
    List<String> arguments = options.arguments();
    String program = arguments.isEmpty() ? "[inline program]" : arguments.getFirst();
    Trace.Builder settings =
        destination
            .settings()
            .program(program)
            .statements(statements != null ? statements : destination.format() == TraceFormat.HTML);
    try (OutputStream out = destination.open(Path.of(program))) {
      ProgramTrace trace = ProgramTrace.attach(options, settings, out, this::passesOn);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> keepWhatThereIs(trace)));
      try {
        int exitCode = Launch.runAsProcess(options.onExit(code -> finish(trace, code)));
        trace.abandon("The program ran out of memory.");
        return exitCode;
      } catch (CompletionException e) {
        if (e.getCause() instanceof Halt halt) {
          trace.abandon(halt.getMessage());
        }
        throw e;
      }
    }
  }

  /** Errors go on to standard error, unless the user is about to read them in the tree. */
  private boolean passesOn(int fd) {
    return destination.output != null
        || (fd == 2
            && !(destination.format() == TraceFormat.TEXT && Stdio.ofProcess().isTerminal(1)));
  }

  private void finish(ProgramTrace trace, int exitCode) {
    try {
      trace.finish(exitCode);
      exited = true;
    } catch (IOException e) {
      exited = true;
      reportFailure(e);
      System.exit(1);
    }
  }

  private void keepWhatThereIs(ProgramTrace trace) {
    try {
      if (!exited) {
        trace.abandon("The program was interrupted.");
      }
    } catch (IOException e) {
      reportFailure(e);
    }
  }

  private static void reportFailure(IOException failure) {
    System.err.println("gyre: the trace could not be written: " + failure.getMessage());
  }
}
