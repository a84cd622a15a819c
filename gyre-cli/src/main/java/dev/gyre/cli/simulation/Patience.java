package dev.gyre.cli.simulation;

import dev.gyre.node.binding.explore.Explorer;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Settings;

/** Keeps a schedule's own delays from tripping a test runner's time-outs. */
public record Patience(Settings settings, Chooser chooser) implements Explorer {
  /** One delay can lead to longer ones, through retries and a program's own time-outs. */
  private static final int DELAYS = 100;

  /** For a whole program. A single test has an explorer of its own. */
  static void attach(NodeOptions options, Settings settings, Chooser chooser) {
    if (options.attachment() == null) {
      options.attachment(new Patience(settings, chooser));
    }
  }

  @Override
  public long graceMillis() {
    long delay = Math.max(settings.maxDelayMillis(), Settings.DEFAULT_MAX_DELAY_MILLIS);
    return chooser.deviations().isEmpty() ? 0 : DELAYS * delay;
  }
}
