package dev.gyre.node.binding.embed;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.util.Objects;

/** Lets the application that embeds a program define this binding, through the attachment. */
public final class HostBinding implements Binding {
  /** The attachment of an embedded program. */
  public interface Host {
    void define(NodeInstance node, Exports exports);
  }

  private final NodeInstance node;

  public HostBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    ((Host) Objects.requireNonNull(node.options().attachment())).define(node, exports);
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return true;
  }
}
