package dev.gyre.cli.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Stdio;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Rerun;

/** Says at the end of a replay whether its order still fails, now passes, or cannot happen. */
final class ReplayVerdict {
  private ReplayVerdict() {}

  static void attach(NodeOptions options, Rerun rerun, SimulatedBackend backend) {
    Stdio streams = options.stdio();
    options.onExit(code -> tell(rerun.verdict(code != 0), streams));
    options.onStart(
        node ->
            node.onClose(
                () -> {
                  if (neverEnded(backend)) {
                    tell(rerun.verdict(/* failed= */ true), streams);
                  }
                }));
  }

  private static boolean neverEnded(SimulatedBackend backend) {
    try {
      backend.end();
      return false;
    } catch (Halt halt) {
      return SimulatedProgram.isOutcome(halt);
    }
  }

  private static void tell(Rerun.Verdict verdict, Stdio streams) {
    if (verdict.status() == Rerun.Status.IMPOSSIBLE) {
      throw new Halt(Halt.Reason.MISFIT, verdict.sentence());
    } else if (verdict.failedBefore() || verdict.status() == Rerun.Status.FAILS) {
      streams.write(2, UTF_8.encode("gyre: " + verdict.sentence() + "\n"));
    }
  }
}
