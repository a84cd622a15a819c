package dev.gyre.cli.run;

import dev.gyre.cli.program.Launch;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.cli.simulation.SimulationOptions;
import dev.gyre.node.binding.process.SignalsBinding;
import dev.gyre.node.runtime.NodeOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Run a Node program. \"gyre FILE\" means the same.")
public final class RunCommand implements Callable<Integer> {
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
