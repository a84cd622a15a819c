package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.files.Disk;
import dev.gyre.sim.internal.files.Survival;

/** Asks what outlasts a crash without having been synced. By default nothing does. */
record CrashLuck(Machine machine) implements Disk.Luck {
  private static final int ALL = 1;
  private static final int TORN = 2;
  private static final int ONLY_THE_LAST = 3;

  /** Later answers keep the first one, two or more. */
  private static final int MOST_ANSWERS = 8;

  @Override
  public Survival ofWrites(String path, int writes) {
    int answer =
        machine.world.askFault("disk", writes == 1 ? TORN : Math.min(MOST_ANSWERS, writes + 2));
    Survival survival =
        switch (answer) {
          case 0 -> new Survival(0, 0, false);
          case ALL, TORN -> new Survival(0, writes, answer == TORN);
          case ONLY_THE_LAST -> new Survival(writes - 1, writes, false);
          default -> new Survival(0, answer - ONLY_THE_LAST, false);
        };
    tell(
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
    int answer = machine.world.askFault("names", Math.min(MOST_ANSWERS, changes));
    int kept = answer == ALL ? changes : Math.max(0, answer - 1);
    tell("kept %d of %d unsynced changes to directories".formatted(kept, changes));
    return kept;
  }

  private void tell(String what) {
    machine.world.chooser.observe(what.hashCode());
    machine.world.narrator.tell(() -> machine.name + " " + what);
    machine.world.watcher.happened(machine.name, what);
  }
}
