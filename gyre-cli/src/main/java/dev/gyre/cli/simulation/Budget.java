package dev.gyre.cli.simulation;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.gyre.cli.program.BoundedRun;
import dev.gyre.loop.Signal;
import dev.gyre.loop.spi.JvmSignals;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.search.Abandoned;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The real time that a search has. The last of it is kept for explaining what was found, and then
 * every run is stopped. Safe from any thread.
 */
public final class Budget implements AutoCloseable {
  private static final long MOST_RESERVE_MILLIS = 5000;
  private static final long RESERVE_AFTER_SIGNAL_MILLIS = 2000;

  private final CompletableFuture<Boolean> searching = new CompletableFuture<>();
  private final CompletableFuture<Boolean> running = new CompletableFuture<>();
  private final Set<BoundedRun> runs = ConcurrentHashMap.newKeySet();
  private final List<Runnable> signalsTaken = new ArrayList<>();
  private volatile boolean wasInterrupted;

  /** It has no end until it is given one. */
  public Budget() {
    var unused = running.thenRun(() -> runs.forEach(BoundedRun::stop));
  }

  public void endAfter(Duration time) {
    long millis = time.toMillis();
    searching.completeOnTimeout(
        true, millis - Math.min(MOST_RESERVE_MILLIS, millis / 10), MILLISECONDS);
    running.completeOnTimeout(true, millis, MILLISECONDS);
  }

  /** Has Ctrl-C and {@code SIGTERM} end the budget rather than the process, until it is closed. */
  public void endOnSignals() {
    for (Signal signal : List.of(Signal.SIGINT, Signal.SIGTERM)) {
      signalsTaken.add(JvmSignals.handle(signal, this::interrupt));
    }
  }

  public void interrupt() {
    wasInterrupted = true;
    searching.complete(true);
    running.completeOnTimeout(true, RESERVE_AFTER_SIGNAL_MILLIS, MILLISECONDS);
  }

  /** Whether there is time to try more orders. */
  public boolean lasts() {
    return !searching.isDone();
  }

  public boolean wasInterrupted() {
    return wasInterrupted;
  }

  /** Throws {@link Abandoned} if the time runs out before the program ends. */
  public BoundedRun.Ending spendOn(BoundedRun run, NodeOptions program) {
    runs.add(run);
    try {
      BoundedRun.Ending ending = running.isDone() ? null : run.run(program);
      if (ending == null || (ending.dependsOnMachine() && running.isDone())) {
        throw new Abandoned();
      }
      return ending;
    } finally {
      runs.remove(run);
    }
  }

  @Override
  public void close() {
    searching.complete(true);
    running.complete(true);
    signalsTaken.forEach(Runnable::run);
  }
}
