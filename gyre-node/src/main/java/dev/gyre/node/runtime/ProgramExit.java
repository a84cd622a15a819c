package dev.gyre.node.runtime;

/** Unwinds a program that has ended. Scripts cannot catch it, and it runs no {@code finally}. */
public final class ProgramExit extends Error {
  private final int code;

  public ProgramExit(int code) {
    super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.code = code;
  }

  public int code() {
    return code;
  }
}
