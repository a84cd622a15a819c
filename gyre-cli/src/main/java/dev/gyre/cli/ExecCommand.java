package dev.gyre.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The help of {@code gyre exec}. Given a command, the launcher runs it and starts no JVM. */
@Command(
    name = "exec",
    customSynopsis = "gyre exec COMMAND [ARGS]",
    description = "Run a command, such as npm test, with Gyre on the path as node.")
final class ExecCommand implements Runnable {
  @Spec @Nullable CommandSpec command;

  @Override
  public void run() {
    throw new ParameterException(
        Objects.requireNonNull(command).commandLine(), "exec needs a command, such as npm test");
  }
}
