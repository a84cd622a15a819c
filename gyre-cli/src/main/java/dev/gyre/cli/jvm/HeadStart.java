package dev.gyre.cli.jvm;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.FileTarget;
import java.lang.invoke.MethodHandles;
import java.math.BigDecimal;

/** Shortens the start of the process's first program. */
public final class HeadStart {
  private HeadStart() {}

  public static void give() {
    Thread.ofPlatform().name("gyre-head-start").daemon().start(HeadStart::prepare);
  }

  /**
   * Does on a second core what the program's thread would stop for. None of it may touch the
   * engine, whose classes initialise each other in cycles: two threads there can deadlock.
   */
  private static void prepare() {
    try {
      MethodHandles.lookup().ensureInitialized(BigDecimal.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("BigDecimal is public", e);
    }
    // The first native call links them all.
    try (EventLoop loop = EventLoop.create()) {
      LoopControl.of(loop).backend().files().stat(new Stat(FileTarget.path("/")));
    }
  }
}
