package dev.gyre.engine.v8;

import dev.gyre.engine.Ledger;

/** Java's part in a limit that {@code memory_limit.cc} enforces. */
final class MemoryLimit {
  final Ledger ledger;
  private final V8Engine engine;
  private boolean ended;

  MemoryLimit(V8Engine engine, long limitBytes) {
    this.engine = engine;
    ledger = new Ledger(limitBytes, bytes -> askForCheck());
  }

  private synchronized void askForCheck() {
    if (!ended) {
      Request.CHECK_MEMORY.send(engine.world, 0);
    }
  }

  /** Tells C++ the limit, and how much of it Java has taken. */
  void recount() {
    engine.javaObjects.forgetDead();
    report(engine.javaObjects.weigh() + ledger.chargedBytes());
  }

  /** Called even inside a collection, when handles cannot be counted. */
  void strike() {
    engine.interrupt(ledger.strike());
    if (ledger.isLimited()) {
      report(ledger.chargedBytes());
    }
  }

  private void report(long heldBytes) {
    Request.SET_MEMORY_FIGURES.send(engine.world, ledger.limitBytes(), heldBytes, 0);
  }

  /** Pool threads and workers may outlast the isolate. */
  synchronized void end() {
    ended = true;
  }
}
