package dev.gyre.cli.simulation;

import dev.gyre.cli.program.Millis;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.services.RealNames;
import dev.gyre.sim.internal.services.RealServices;
import dev.gyre.sim.internal.services.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that let a simulated run use real hosts and commands. */
public final class ServiceOptions {
  @Option(
      names = "--real-host",
      paramLabel = "HOST[:PORT]",
      description = "Let a simulated run reach this host, or the Unix socket at this path.")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = "--real-command",
      paramLabel = "NAME",
      description = "Let a simulated run start this program, which sees and changes the real disk.")
  List<String> commands = new ArrayList<>();

  @Option(
      names = "--real-wait",
      converter = Millis.class,
      paramLabel = "MS",
      description = "How long a real host or command may take to answer. The default is 10s.")
  @Nullable Duration patience;

  boolean isGiven() {
    return !hosts.isEmpty() || !commands.isEmpty() || patience != null;
  }

  /** For the one run of this process, which may replay a schedule. */
  Session openUntilExit(RunOptions run, @Nullable Path replay) {
    RealServices services = toServices(run);
    try {
      Session session = replay == null ? services.open() : services.openForReplay(replay);
      if (isGiven()) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(session), "gyre-hang-up"));
      }
      return session;
    } catch (Halt damage) {
      throw new CompletionException(damage);
    }
  }

  private static void close(Session session) {
    session.close();
    session.troubles().values().forEach(trouble -> System.err.println("gyre: " + trouble + "."));
  }

  public RealServices toServices(RunOptions run) {
    if (patience != null && (patience.isZero() || patience.compareTo(Duration.ofDays(1)) > 0)) {
      throw run.usageError("--real-wait must be from 1 ms to a day");
    }
    try {
      return new RealServices(
          new RealNames(hosts, commands),
          patience == null ? RealServices.DEFAULT_PATIENCE : patience);
    } catch (IllegalArgumentException malformed) {
      throw run.usageError(String.valueOf(malformed.getMessage()));
    }
  }
}
