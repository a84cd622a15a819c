package dev.gyre.engine.v8;

import dev.gyre.engine.JavaCollector;
import dev.gyre.engine.Ledger;
import dev.gyre.engine.Limits;

/** Java's part in a limit that {@code memory_limit.cc} enforces. */
final class MemoryLimit {
  final Ledger ledger;
  final Lending lending;
  private final V8Engine engine;
  private boolean ended;

  MemoryLimit(V8Engine engine, long limitBytes) {
    this.engine = engine;
    ledger = new Ledger(limitBytes, bytes -> askForCheck());
    lending = new Lending(engine);
  }

  /** Safe from any thread. */
  synchronized void askForCheck() {
    if (!ended) {
      Request.CHECK_MEMORY.send(engine.world, 0);
    }
  }

  /** Tells C++ the limit, and how much of it Java has taken. */
  void recount() {
    lending.collectIfAsked();
    engine.javaObjects.forgetDead();
    lending.holds.runDue();
    report(engine.javaObjects.weigh() + ledger.chargedBytes());
  }

  /**
   * Comes before a verdict: what is garbage to Java, or to another world, must not count. Says
   * whether V8 may now have more to collect.
   */
  boolean reclaim() {
    engine.javaObjects.forgetDead();
    if (!engine.keptValues.mayHoldGarbage() && !lending.hasLent()) {
      return false;
    }
    lending.awaitBorrowersCollections();
    engine.host.releaseDropped();
    JavaCollector.run();
    engine.keptValues.releaseCollected();
    lending.holds.runDue();
    return true;
  }

  /** Called even inside a collection, when handles cannot be counted. */
  void strike() {
    ledger.makeRoom();
    engine.interrupt(new Limits.HeapExhausted());
    if (ledger.isLimited()) {
      report(ledger.chargedBytes());
    }
  }

  private void report(long heldBytes) {
    Request.SET_MEMORY_FIGURES.send(engine.world, ledger.limitBytes(), heldBytes, 0);
  }

  /** Pool threads and workers may outlast the isolate. */
  void end() {
    lending.end();
    synchronized (this) {
      ended = true;
    }
  }
}
