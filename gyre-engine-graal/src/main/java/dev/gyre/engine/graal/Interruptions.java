package dev.gyre.engine.graal;

import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.js.runtime.JSInterruptedExecutionException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Throws into a running script from another thread, at the script's next safepoint. */
final class Interruptions {
  private static final long NUDGE_MILLIS = 20;

  private final GraalEngine engine;
  private final Thread thread = Thread.currentThread();
  private final Set<Error> pending = ConcurrentHashMap.newKeySet();
  private volatile boolean nudged;

  Interruptions(GraalEngine engine) {
    this.engine = engine;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The action's only outcome is its throw.
  void add(Error reason) {
    pending.add(reason);
    engine
        .realm
        .getEnv()
        .submitThreadLocal(
            null,
            new ThreadLocalAction(/* hasSideEffects= */ true, /* synchronous= */ false) {
              @Override
              protected void perform(Access access) {
                if (withdraw(reason) && !engine.silenced) {
                  throw reason;
                }
              }
            });
    nudgeSoon(reason);
  }

  boolean withdraw(Error reason) {
    if (nudged) {
      nudged = false;
      Thread.interrupted();
    }
    return pending.remove(reason);
  }

  /** A wait that was nudged may reach Java without passing a safepoint. */
  RuntimeException strikeInPlaceOf(JSInterruptedExecutionException nudge) {
    for (Error reason : pending) {
      if (withdraw(reason)) {
        throw reason;
      }
    }
    return nudge;
  }

  void clear() {
    pending.clear();
  }

  private void nudgeSoon(Error reason) {
    CompletableFuture.delayedExecutor(NUDGE_MILLIS, TimeUnit.MILLISECONDS)
        .execute(() -> nudge(reason));
  }

  /** {@code Atomics.wait} has no safepoint, and only an interrupt leaves it. */
  private void nudge(Error reason) {
    if (pending.contains(reason)) {
      // An interrupt anywhere else could close a channel that other threads use, such as stdout.
      if (GraalInternals.isInAtomicsWait(thread)) {
        nudged = true;
        thread.interrupt();
      }
      nudgeSoon(reason);
    }
  }
}
