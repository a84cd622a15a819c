package dev.gyre.node.binding.embed;

import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;

/** Lets {@code process.permission} ask the policy without being refused. */
public final class PermissionBinding implements Binding {
  private final NodeInstance node;

  public PermissionBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function(
        "allows",
        args ->
            node.policy()
                .allows(Permission.valueOf(args.string(0)), node.absolutePath(args.string(1))));
  }
}
