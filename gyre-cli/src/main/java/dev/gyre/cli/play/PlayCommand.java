package dev.gyre.cli.play;

import dev.gyre.cli.program.Millis;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.BindException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "play",
    description = "Serve a course on the event loop, with an editor and the stepper.")
public final class PlayCommand implements Callable<Integer> {
  private static final int HIGHEST_PORT = 65_535;

  /** A browser keeps drafts by port, so each start had best have the same. */
  private static final int USUAL_PORT = 4973;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port on 127.0.0.1. The default is 4973, or else any that is free.")
  @Nullable Integer port;

  @Option(
      names = "--export",
      paramLabel = "DIR",
      description = "Write the course there, as pages that need no server.")
  @Nullable Path export;

  @Option(
      names = "--timeout",
      converter = Millis.class,
      paramLabel = "MS",
      description = "Stop a program after this long. The default is 5s.")
  Duration timeLimit = Duration.ofSeconds(5);

  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (port != null && (port < 0 || port > HIGHEST_PORT)) {
      throw new ParameterException(
          command.commandLine(), "--port must be from 0 to " + HIGHEST_PORT + ", not " + port);
    } else if (port != null && export != null) {
      throw new ParameterException(
          command.commandLine(), "--export serves nothing, and takes no --port");
    }
    PrintWriter out = command.commandLine().getOut();
    try (Playground playground = new Playground(timeLimit)) {
      if (export == null) {
        serve(playground, out);
      } else {
        Export.write(Course.load(), playground, export);
        out.println("The course is at " + export.resolve("index.html"));
      }
    }
    return 0;
  }

  private void serve(Playground playground, PrintWriter out)
      throws IOException, InterruptedException {
    try (PlayServer server = listen(playground)) {
      out.println("The playground is at " + server.address());
      out.println("Whoever has this address can run code in it. Ctrl-C ends it.");
      if (port == null && server.address().getPort() != USUAL_PORT) {
        out.println("Port " + USUAL_PORT + " is taken. Drafts that were made there stay there.");
      }
      playground.warmUp();
      new CountDownLatch(1).await();
    }
  }

  private PlayServer listen(Playground playground) throws IOException {
    try {
      return new PlayServer(port == null ? USUAL_PORT : port, playground);
    } catch (BindException taken) {
      if (port != null) {
        throw taken;
      }
      return new PlayServer(0, playground);
    }
  }
}
