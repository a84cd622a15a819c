package dev.gyre.cli;

import dev.gyre.node.binding.process.SignalsBinding;
import dev.gyre.node.runtime.NodeOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Run a Node program. \"gyre FILE\" means the same.")
final class RunCommand implements Callable<Integer> {
  @Mixin RunOptions options = new RunOptions();
  @Mixin SimulationOptions simulation = new SimulationOptions();
  @Mixin DiagnosticOptions diagnostics = new DiagnosticOptions();

  @Override
  public Integer call() {
    NodeOptions program = simulation.applyTo(options);
    if (!diagnostics.reportsOnInterrupt()) {
      SignalsBinding.dieOfTerminationSignals();
      simulation.keepFilesIfKilled();
    }
    return Launch.runAsProcess(diagnostics.applyTo(program));
  }
}
