package dev.gyre.sim.internal.backend;

import dev.gyre.loop.EventLoop;

/** Follows a run that has several loops, without affecting it. */
public interface Watcher {
  /** Called on the loop's thread. A host that restarts opens another under the same name. */
  default void loopOpened(String name, EventLoop loop) {}

  /** Hears of a fault, such as "crashed". */
  default void happened(String host, String what) {}

  /** Called after each turn of any loop but the first. */
  default void turnEnded() {}

  /** What to add to the message of a run that would wait for ever. */
  default String describeWait() {
    return "";
  }
}
