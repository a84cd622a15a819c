package dev.gyre.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Run a Node program. \"gyre FILE\" means the same.")
final class RunCommand implements Callable<Integer> {
  @Mixin RunOptions options = new RunOptions();
  @Mixin DiagnosticOptions diagnostics = new DiagnosticOptions();

  @Override
  public Integer call() {
    return Launch.runAsProcess(diagnostics.applyTo(options.toNodeOptions()));
  }
}
