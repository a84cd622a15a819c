package dev.gyre.node;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** The way from the value being converted down to one of its parts, for errors to name. */
@SuppressWarnings("ArrayRecordComponent") // One count is shared by all of a value's parts.
record Trail(@Nullable Trail parent, Object step, int depth, long[] bytesLeft) {
  private static final int DEEPEST = 500;
  private static final int BYTES_OF_A_PART = 16;

  /** A value can name one part many times over, so its copy needs a limit of its own. */
  static Trail of(String name, long mostBytes) {
    return new Trail(null, name, 0, new long[] {mostBytes});
  }

  /** Takes an index or a key. */
  Trail into(Object part) {
    if (depth == DEEPEST) {
      throw top().mismatch("contains itself, or is nested more than " + DEEPEST + " deep");
    }
    charge(BYTES_OF_A_PART);
    return new Trail(this, part, depth + 1, bytesLeft);
  }

  void charge(long bytes) {
    bytesLeft[0] -= bytes;
    if (bytesLeft[0] < 0) {
      throw top().mismatch("is larger than the runtime's memory limit");
    }
  }

  private Trail top() {
    return parent == null ? this : parent.top();
  }

  /** For what the application's own code, or reflection, has thrown. */
  ClassCastException failure(String complaint, Exception thrown) {
    Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    ClassCastException refusal = mismatch(complaint + ": " + cause);
    refusal.initCause(cause);
    return refusal;
  }

  ClassCastException mismatch(String complaint) {
    return new ClassCastException(this + " " + complaint);
  }

  @Override
  public String toString() {
    if (parent == null) {
      return step.toString();
    }
    return parent + (step instanceof Integer ? "[" + step + "]" : "." + step);
  }
}
