package dev.gyre.cli.jvm;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.FileTarget;

/** Shortens the start of the process's first program. */
public final class HeadStart {
  private static boolean given;

  private HeadStart() {}

  /** Does nothing the second time. */
  public static void give() {
    if (!given) {
      given = true;
      Thread.ofPlatform().name("gyre-head-start").daemon().start(HeadStart::prepare);
    }
  }

  /**
   * Does on a second core what the program's thread would stop for. None of it may touch the
   * engine, whose classes initialise each other in cycles: two threads there can deadlock.
   */
  private static void prepare() {
    // The first native call links them all.
    try (EventLoop loop = EventLoop.create()) {
      LoopControl.of(loop).backend().files().stat(new Stat(FileTarget.path("/")));
    }
  }
}
