package dev.gyre.cli;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.binding.graal.CompilerHold;
import java.math.BigDecimal;

/** Shortens the start of the process's first program. */
final class HeadStart {
  private HeadStart() {}

  static void give() {
    Thread.ofPlatform().name("gyre-head-start").daemon().start(HeadStart::prepare);
    CompilerHold.begin();
  }

  /**
   * Does on a second core what the engine would stop for. None of it may touch the engine, whose
   * classes initialise each other in cycles: two threads there can deadlock.
   */
  private static void prepare() {
    try {
      Class.forName(BigDecimal.class.getName());
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
    // Links the native calls.
    EventLoop.create().close();
  }
}
