package dev.gyre.engine.graal;

import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.graalvm.collections.EconomicSet;
import org.graalvm.collections.Equivalence;

/**
 * Holds what {@code WeakRef}s have given out until the microtasks have drained. GraalJS lets go
 * only when it drains them itself, which it never does here.
 */
final class WeakTargets {
  private final EconomicSet<Object> inUse = EconomicSet.create(Equivalence.IDENTITY);
  private final boolean deterministic;

  /** What a deterministic world keeps until it asks for a collection, or memory is short. */
  private SoftReference<Set<Object>> spared = new SoftReference<>(null);

  WeakTargets(GraalEngine engine, boolean deterministic) {
    this.deterministic = deterministic;
    GraalInternals.replaceWeakTargets(engine.agent, inUse);
  }

  void release() {
    Set<Object> kept = spared.get(); // Reading it also keeps it from ageing.
    if (inUse.isEmpty()) {
      return;
    }
    if (deterministic) {
      if (kept == null) {
        kept = Collections.newSetFromMap(new IdentityHashMap<>());
        spared = new SoftReference<>(kept);
      }
      inUse.forEach(kept::add);
    }
    inUse.clear();
  }

  void releaseSpared() {
    spared.clear();
  }
}
