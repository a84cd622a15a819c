package dev.gyre.trace;

import java.io.IOException;

/** A stored trace is truncated, damaged, of a later version, or no trace at all. */
public final class TraceFileException extends IOException {
  private final long line;

  TraceFileException(long line, String problem) {
    super("line " + line + ": " + problem);
    this.line = line;
  }

  /** The line at fault, counted from 1. */
  public long line() {
    return line;
  }
}
