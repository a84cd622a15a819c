package dev.gyre.node.runtime;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;

/**
 * The Java half of a built-in module. {@code binding('net.Tcp')} makes the class {@code
 * dev.gyre.node.binding.net.TcpBinding} on first use, through its public constructor, which takes
 * the {@link NodeInstance} or nothing.
 */
public interface Binding {
  void define(Exports exports);

  /**
   * Whether this call may wait, run the program's code, or work for as long as the program asks.
   * The first call of any other function is mostly loading, and is kept off the timers' clock.
   */
  default boolean takesProgramsTime(String function, Args args) {
    return false;
  }
}
