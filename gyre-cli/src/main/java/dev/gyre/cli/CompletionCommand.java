package dev.gyre.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print tab completion for bash and zsh. Use it as: source <(gyre completion)")
final class CompletionCommand implements Runnable {
  @Spec @Nullable CommandSpec command;

  @Override
  public void run() {
    CommandSpec gyre = requireNonNull(command).root();
    gyre.commandLine().getOut().println(AutoComplete.bash(gyre.name(), gyre.commandLine()));
  }
}
