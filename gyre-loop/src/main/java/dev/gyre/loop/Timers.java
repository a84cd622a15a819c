package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;
import java.time.Duration;

/** How a profile lays {@code setTimeout} and {@code setInterval} over the loop's timer handles. */
abstract sealed class Timers permits Node24Timers, Node10Timers, BrowserTimers {
  final Loop loop;

  Timers(Loop loop) {
    this.loop = loop;
  }

  final Timeout create(Duration delay, Runnable callback, boolean repeats) {
    long millis = Clock.toMillis(delay);
    Timeout timeout = new Timeout(this, callback, Math.max(shortestMillis(), millis), repeats);
    timeout.fractionNanos = millis == 0 ? 0 : (int) (delay.toNanosPart() % Clock.NANOS_PER_MILLI);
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
