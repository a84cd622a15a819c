package dev.gyre.node.runtime;

import dev.gyre.engine.Exports;

/**
 * The Java half of a built-in module. {@code binding('net.Tcp')} makes the class {@code
 * dev.gyre.node.binding.net.TcpBinding} on first use, through its public constructor, which takes
 * the {@link NodeInstance} or nothing.
 */
public interface Binding {
  void define(Exports exports);
}
