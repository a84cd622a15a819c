package dev.gyre.loop.timers;

import dev.gyre.loop.Profile;
import dev.gyre.loop.drain.Dispatcher;
import dev.gyre.loop.handles.Owner;
import dev.gyre.loop.spi.CallbackQueue;
import java.time.Duration;

/** How a profile lays {@code setTimeout} and {@code setInterval} over the loop's timer handles. */
public abstract sealed class Timers permits Node24Timers, Node10Timers, BrowserTimers {
  final TimerPhase phase;
  final Clock clock;
  final Owner owner;
  final Dispatcher dispatcher;

  Timers(TimerPhase phase) {
    this.phase = phase;
    this.clock = phase.clock;
    this.owner = phase.handles.owner;
    this.dispatcher = phase.handles.dispatcher;
  }

  public static Timers of(Profile profile, TimerPhase phase) {
    return switch (profile.timerQueue()) {
      case LISTS_BY_EXPIRY -> new Node24Timers(phase);
      case HANDLE_FOR_EACH_LIST -> new Node10Timers(phase);
      case TASKS -> new BrowserTimers(phase);
    };
  }

  public final TimeoutImpl create(Duration delay, Runnable callback, boolean repeats) {
    long millis = Clock.toMillis(delay);
    TimeoutImpl timeout =
        new TimeoutImpl(this, callback, Math.max(shortestMillis(), millis), repeats);
    timeout.fractionNanos = millis == 0 ? 0 : (int) (delay.toNanosPart() % Clock.NANOS_PER_MILLI);
    start(timeout);
    dispatcher.scheduled(CallbackQueue.TIMER, timeout);
    return timeout;
  }

  long shortestMillis() {
    return 1;
  }

  /** Starts or restarts a timer from a fresh reading of the clock. */
  abstract void start(TimeoutImpl timeout);

  abstract void cancel(TimeoutImpl timeout);

  abstract void referenceChanged(TimeoutImpl timeout);
}
