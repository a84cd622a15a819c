package dev.gyre.node.binding.explore;

import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;

/** Opens the program's {@link Explorer} to the built-ins. */
public final class LinkBinding implements Binding {
  private final NodeInstance node;

  public LinkBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    Explorer explorer = node.options().attachment() instanceof Explorer given ? given : () -> 0;
    exports.function("graceMillis", args -> (double) explorer.graceMillis());
    exports.function("request", args -> explorer.request());
    exports.action("tell", args -> explorer.hear(args.string(0)));
    exports.function("peekMillis", args -> Math.floor(node.backend().peekNanos() / 1e6));
  }
}
