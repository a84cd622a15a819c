package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cli.compare.CompareCommand;
import dev.gyre.cli.explore.ExploreCommand;
import dev.gyre.cli.play.PlayCommand;
import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.cli.report.MergeCommand;
import dev.gyre.cli.run.RunCommand;
import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.cli.trace.TraceCommand;
import dev.gyre.cli.trace.ViewCommand;
import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Engines;
import dev.gyre.loop.EventLoop;
import dev.gyre.sim.internal.schedule.Halt;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

@Command(
    name = "gyre",
    description = "Node.js's event loop, written in Java.",
    customSynopsis = {"gyre [OPTIONS] FILE [ARGS]", "   or: gyre COMMAND [OPTIONS] ..."},
    footer = "%nSee \"gyre COMMAND --help\". The options of a plain run are those of \"gyre run\".",
    versionProvider = GyreCommand.Version.class,
    subcommands = {
      RunCommand.class,
      ExecCommand.class,
      TraceCommand.class,
      ExploreCommand.class,
      MergeCommand.class,
      ViewCommand.class,
      PlayCommand.class,
      CompareCommand.class,
      CompletionCommand.class
    })
final class GyreCommand {
  private static final Set<String> OWN_OPTIONS = Set.of("-h", "--help", "-v", "--version");

  /** Node's exit code for a bad option. */
  private static final int BAD_USAGE = 9;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-v", "--version"},
      versionHelp = true,
      description = "Show the version, the backend, and whether the JIT is on.")
  boolean version;

  static int execute(List<String> arguments) {
    return execute(
        arguments,
        new PrintWriter(System.out, true, UTF_8),
        new PrintWriter(System.err, true, UTF_8));
  }

  /** The writers take what the command itself says, not what a program prints. */
  static int execute(List<String> arguments, PrintWriter out, PrintWriter err) {
    List<String> words = new ArrayList<>(arguments);
    if (!Invocation.namesOtherCommand(words) && !OWN_OPTIONS.contains(words.getFirst())) {
      words = new ArrayList<>(Invocation.withoutRun(words));
      words.addFirst("run");
    }
    CommandLine line =
        new CommandLine(new GyreCommand())
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setPosixClusteredShortOptionsAllowed(false)
            .setExecutionExceptionHandler((error, command, parsed) -> reportFailure(error, command))
            .setParameterExceptionHandler((error, args) -> reportBadUsage(error));
    for (CommandLine command : line.getSubcommands().values()) {
      // What follows a program's file belongs to the program.
      command.setStopAtPositional(
          command.getCommand() instanceof CompareCommand
              || command.getMixins().values().stream().anyMatch(RunOptions.class::isInstance));
      command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
    }
    return line.execute(words.toArray(String[]::new));
  }

  /** Their exit code 1 means that an order fails, and nothing else. */
  private static boolean givesVerdicts(CommandLine command) {
    return command.getCommand() instanceof ExploreCommand
        || command.getCommand() instanceof MergeCommand;
  }

  private static int reportBadUsage(ParameterException error) {
    CommandLine command = error.getCommandLine();
    command.getErr().println("gyre: " + error.getMessage());
    command.getErr().println("See \"" + command.getCommandSpec().qualifiedName() + " --help\".");
    return givesVerdicts(command) ? SimulatedProgram.COULD_NOT_RUN : BAD_USAGE;
  }

  /** A file or port that cannot be used is the user's to mend, so it gets no stack trace. */
  private static int reportFailure(Exception error, CommandLine command) throws Exception {
    if (error.getCause() instanceof Halt halt) {
      command.getErr().println("gyre: " + halt.getMessage());
      return SimulatedProgram.exitCodeOf(halt);
    }
    Exception failure = error instanceof UncheckedIOException io ? io.getCause() : error;
    if (!(failure instanceof IOException)) {
      throw error;
    }
    command.getErr().println("gyre: " + failure.getMessage());
    return givesVerdicts(command) ? SimulatedProgram.COULD_NOT_RUN : 1;
  }

  static final class Version implements IVersionProvider {
    /** Those that can run here, the default first. */
    private static String engines() {
      return Engines.installed().stream()
          .filter(engine -> engine.obstacle() == null)
          .map(EngineProvider::describe)
          .collect(Collectors.joining(" and "));
    }

    @Override
    public String[] getVersion() {
      try (EventLoop loop = EventLoop.create()) {
        return new String[] {
          "gyre %s (Node 24 order, backend %s, engines %s, Java %s)"
              .formatted(
                  GyreCommand.class.getPackage().getImplementationVersion(),
                  loop.backendName(),
                  engines(),
                  System.getProperty("java.version"))
        };
      }
    }
  }
}
