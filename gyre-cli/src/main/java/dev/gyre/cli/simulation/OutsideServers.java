package dev.gyre.cli.simulation;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells a program that needs a server on this machine, which a simulation's loopback lacks, from
 * one that connects before it listens. Safe from any thread.
 */
public final class OutsideServers {
  private final Set<Integer> accountedFor = ConcurrentHashMap.newKeySet();

  /** A program that passes in the usual order can do without the ports that it dialled there. */
  public void learnFrom(SearchedRuns.Run run, boolean passed) {
    accountedFor.addAll(run.listenedOn());
    if (passed && run.isUsual()) {
      accountedFor.addAll(run.dialled());
    }
  }

  /** Why a failure of a run that dialled these ports proves nothing, or null if it stands. */
  public @Nullable String excuseFor(Set<Integer> dialled) {
    return dialled.stream()
        .filter(port -> !accountedFor.contains(port))
        .sorted()
        .findFirst()
        .map("it connects to port %d of this machine, where nothing in the run listens"::formatted)
        .orElse(null);
  }
}
