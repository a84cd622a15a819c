package dev.gyre.cli.play;

import dev.gyre.cli.program.Millis;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "play", description = "Serve the stepper with an editor and the classic puzzles.")
public final class PlayCommand implements Callable<Integer> {
  private static final int HIGHEST_PORT = 65_535;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port on 127.0.0.1. The default is any that is free.")
  int port;

  @Option(
      names = "--timeout",
      converter = Millis.class,
      paramLabel = "MS",
      description = "Stop a program after this long. The default is 5s.")
  Duration timeLimit = Duration.ofSeconds(5);

  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (port < 0 || port > HIGHEST_PORT) {
      throw new ParameterException(
          command.commandLine(), "--port must be from 0 to " + HIGHEST_PORT + ", not " + port);
    }
    Playground playground = new Playground(timeLimit);
    try (PlayServer server = new PlayServer(port, playground)) {
      PrintWriter out = command.commandLine().getOut();
      out.println("The playground is at " + server.address());
      out.println("Whoever has this address can run code in it. Ctrl-C ends it.");
      playground.warmUp();
      new CountDownLatch(1).await();
    }
    return 0;
  }
}
