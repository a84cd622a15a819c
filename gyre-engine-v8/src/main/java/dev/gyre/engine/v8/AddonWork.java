package dev.gyre.engine.v8;

import dev.gyre.engine.Addons;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One piece of an add-on's work, which is performed at most once. */
final class AddonWork implements Runnable {
  final long address;
  private final AtomicBoolean isClaimed = new AtomicBoolean();
  private BooleanSupplier leavePool = () -> false;
  private boolean wasWithdrawn;

  AddonWork(long address) {
    this.address = address;
  }

  void submit(Addons.Host host, Consumer<Boolean> done) {
    leavePool = host.queueWork(this, done);
  }

  /** Returns once the work is done, even if another thread is doing it. */
  @Override
  public synchronized void run() {
    if (!isClaimed.getAndSet(true)) {
      Request.PERFORM_ADDON_WORK.send(0, address);
    }
  }

  boolean cancel() {
    return leavePool.getAsBoolean();
  }

  /** Keeps the work from starting, for a program that has ended. */
  void withdraw() {
    wasWithdrawn = !isClaimed.getAndSet(true);
  }

  boolean wasWithdrawn() {
    return wasWithdrawn;
  }
}
