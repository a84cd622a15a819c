package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.files.Disk;
import dev.gyre.sim.internal.files.Survival;

/** Asks what outlasts a crash without having been synced. By default nothing does. */
final class CrashLuck implements Disk.Luck {
  private static final int ALL = 1;
  private static final int TORN = 2;
  private static final int ONLY_THE_LAST = 3;

  /** Later answers keep the first one, two or more. */
  private static final int MOST_ANSWERS = 8;

  private final Machine machine;
  private final StringBuilder losses = new StringBuilder();

  CrashLuck(Machine machine) {
    this.machine = machine;
  }

  /** What was lost by default, and so has no deviation to tell of it. */
  String losses() {
    return losses.toString();
  }

  @Override
  public Survival ofWrites(String path, int writes) {
    int answer = machine.askFault("disk", writes == 1 ? TORN : Math.min(MOST_ANSWERS, writes + 2));
    Survival survival =
        switch (answer) {
          case 0 -> new Survival(0, 0, false);
          case ALL, TORN -> new Survival(0, writes, answer == TORN);
          case ONLY_THE_LAST -> new Survival(writes - 1, writes, false);
          default -> new Survival(0, answer - ONLY_THE_LAST, false);
        };
    tell(
        answer,
        "kept %s%d of %d unsynced writes to %s%s"
            .formatted(
                survival.first() > 0 ? "the last " : "",
                survival.end() - survival.first(),
                writes,
                path.substring(path.lastIndexOf('/') + 1),
                survival.isTorn() ? ", the last one torn" : ""));
    return survival;
  }

  @Override
  public int ofNames(int changes) {
    int answer = machine.askFault("names", Math.min(MOST_ANSWERS, changes));
    int kept = answer == ALL ? changes : Math.max(0, answer - 1);
    tell(answer, "kept %d of %d unsynced changes to directories".formatted(kept, changes));
    return kept;
  }

  private void tell(int answer, String what) {
    machine.world.chooser.observe(what.hashCode());
    if (answer == 0) {
      losses.append(" (it ").append(what).append(')');
    } else {
      machine.world.narrator.tell(() -> machine.name + " " + what);
    }
    machine.world.watcher.happened(machine.name, what);
  }
}
