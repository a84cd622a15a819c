package dev.gyre.sim.internal.schedule;

/** Ends a simulated run that cannot go on. It is an error, so that scripts cannot catch it. */
public final class Halt extends Error {
  /** Why a run was halted. */
  public enum Reason {
    /** The program asked for what cannot be simulated. */
    REFUSED,
    /** The schedule is not one of this program's. */
    MISFIT,
    /** The loop is alive, but nothing is left that could wake it. */
    WAITS_FOR_EVER,
    /** The run went past a limit. */
    CUT_OFF
  }

  private final Reason reason;

  public Halt(Reason reason, String message) {
    super(message, null, /* enableSuppression= */ true, /* writableStackTrace= */ false);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
