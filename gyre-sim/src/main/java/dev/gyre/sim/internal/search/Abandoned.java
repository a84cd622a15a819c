package dev.gyre.sim.internal.search;

/** Thrown by a {@link Subject} that has no more time for runs. A search keeps what it has found. */
public final class Abandoned extends RuntimeException {
  public Abandoned() {
    super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }
}
