package dev.gyre.node;

import org.jspecify.annotations.Nullable;

/** The way from the value being converted down to one of its parts, for errors to name. */
record Trail(@Nullable Trail parent, Object step, int depth) {
  private static final int DEEPEST = 500;

  static Trail of(String name) {
    return new Trail(null, name, 0);
  }

  /** Takes an index or a key. */
  Trail into(Object part) {
    if (depth == DEEPEST) {
      Trail top = this;
      while (top.parent != null) {
        top = top.parent;
      }
      throw top.mismatch("contains itself, or is nested more than " + DEEPEST + " deep");
    }
    return new Trail(this, part, depth + 1);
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
