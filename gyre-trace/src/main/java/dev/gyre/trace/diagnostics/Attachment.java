package dev.gyre.trace.diagnostics;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.LoopObserver;

/** An observer's place on a loop. */
final class Attachment {
  private final EventLoop loop;
  private final LoopObserver observer;

  Attachment(EventLoop loop, LoopObserver observer) {
    this.loop = loop;
    this.observer = observer;
    checkThread();
    LoopControl.of(loop).addObserver(observer);
  }

  void checkThread() {
    if (!loop.isLoopThread()) {
      throw new IllegalStateException(
          "This must be called on the loop's thread. From another, call loop.execute(() -> ...).");
    }
  }

  void detach() {
    checkThread();
    LoopControl.of(loop).removeObserver(observer);
  }
}
