package dev.gyre.loop.spi;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries wake-ups from other threads to a backend's poll. While the loop is awake, a wake-up is
 * only a flag, and costs no system call on either side.
 */
public final class Waker {
  private volatile boolean requested;

  /** How to end the wait that the loop is in or about to enter. */
  private volatile @Nullable Runnable alarm;

  private final Spinner spinner = new Spinner();
  private final BooleanSupplier wakeUp = this::isRequested;
  private boolean wasAsked;
  private boolean wasInterrupted;

  /** Safe from any thread. */
  public void wake() {
    requested = true;
    Runnable sleeping = alarm;
    if (sleeping != null) {
      sleeping.run();
    }
  }

  /**
   * Returns whether the loop may sleep; {@link #endSleep} follows either way. Each side writes its
   * own field before it reads the other's, so at least one of them sees both.
   */
  public boolean beginSleep(Runnable alarm) {
    if (wasAsked) { // A thread that has just had its answer often asks again at once.
      wasAsked = false;
      spinner.await(wakeUp);
    }
    // An interrupt would end every wait at once, and the loop would spin.
    wasInterrupted = Thread.interrupted();
    this.alarm = alarm;
    return !requested;
  }

  public void endSleep() {
    alarm = null;
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ask before reporting anything, so that work started by a callback waits for another poll. */
  public boolean isRequested() {
    return requested;
  }

  /** Takes the wake-up, and reports what it was for. */
  public void report(ThreadPool pool, Runnable woken) {
    requested = false;
    boolean finished = false;
    try {
      // Spinning for the pool would save time, but cost a quarter more CPU.
      wasAsked = !pool.reportFinished();
      woken.run();
      finished = true;
    } finally {
      if (!finished) {
        requested = true;
      }
    }
  }
}
