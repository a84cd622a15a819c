package dev.gyre.node;

/** A value of JavaScript's that has no Java form. It can only be passed back to its runtime. */
record ScriptValue(Bridge bridge, Object value, String description) {
  @Override
  public String toString() {
    return "[JavaScript " + description + "]";
  }
}
