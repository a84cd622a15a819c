package dev.gyre.node.binding.util;

import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;

/** What {@code util.diff} and the messages of {@code assert} compare with. */
public final class DiffBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.function("marks", args -> EditScript.between(args.strings(0), args.strings(1)));
  }
}
