package dev.gyre.sim.internal.backend;

import dev.gyre.loop.EventLoop;

/** Follows a run that has several loops, without affecting it. */
public interface Watcher {
  /** Called on the loop's thread. A host that restarts opens another under the same name. */
  default void loopOpened(String name, EventLoop loop) {}

  /** Hears of a fault, such as "crashed". */
  default void happened(String host, String what) {}

  default void noted(String host, String text) {}

  /** Hears that a host's loop is gone. */
  default void crashed(String host) {}

  /** Called after each turn that the simulation has run. */
  default void turnEnded() {}

  /** What to add to the message of a run that would wait for ever. */
  default String describeWait() {
    return "";
  }
}
