package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;

/** How a profile lays {@code setTimeout} and {@code setInterval} over the loop's timer handles. */
abstract sealed class Timers permits Node24Timers, Node10Timers, BrowserTimers {
  final Loop loop;

  Timers(Loop loop) {
    this.loop = loop;
  }

  final Timeout create(long delayMillis, Runnable callback, boolean repeats) {
    Timeout timeout = new Timeout(this, callback, Math.max(shortestMillis(), delayMillis), repeats);
    start(timeout);
    loop.dispatcher.scheduled(CallbackQueue.TIMER, timeout);
    return timeout;
  }

  long shortestMillis() {
    return 1;
  }

  /** Starts or restarts a timer from a fresh reading of the clock. */
  abstract void start(Timeout timeout);

  abstract void cancel(Timeout timeout);

  abstract void referenceChanged(Timeout timeout);
}
