package dev.gyre.cli.program;

import dev.gyre.engine.Probe;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import org.jspecify.annotations.Nullable;

/**
 * Tells a probe of each callback. The way from there to the program's first function, where an
 * engine may have to pause, is kept off the timers' clock.
 */
final class CallbackStarts implements LoopObserver {
  private final Probe probe;
  private final LoopControl control;
  private final Runnable onEnd;
  private boolean holdsTimers;

  /** {@code onEnd} runs if the probe stops reporting. */
  CallbackStarts(Probe probe, LoopControl control, Runnable onEnd) {
    this.onEnd = onEnd;
    this.probe = probe;
    this.control = control;
  }

  @Override
  public void callbackStarted(CallbackQueue queue, Object source) {
    if (!holdsTimers) {
      holdsTimers = true;
      control.pauseTimers();
    }
    if (!probe.callbackStarts()) {
      programReached();
      control.removeObserver(this);
      onEnd.run();
    }
  }

  void programReached() {
    if (holdsTimers) {
      holdsTimers = false;
      control.resumeTimers();
    }
  }

  @Override
  public void callbackEnded(@Nullable Throwable thrown) {
    programReached();
  }
}
