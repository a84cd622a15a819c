package dev.gyre.loop.timers;

import dev.gyre.loop.Timeout;
import dev.gyre.loop.spi.CallbackQueue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What is behind {@link Timeout}. */
public final class TimeoutImpl implements Timeout {
  private final Timers timers;
  final Runnable callback;
  public final boolean repeats;
  long durationMillis;
  int fractionNanos; // Only Node 10 heeds it.
  long startMillis;
  boolean referenced = true;
  boolean cancelled;
  boolean firing;

  // A timer is its own list node, so starting or refreshing one allocates nothing more.
  @Nullable TimerList list;
  @Nullable TimeoutImpl previous;
  @Nullable TimeoutImpl next;

  TimeoutImpl(Timers timers, Runnable callback, long durationMillis, boolean repeats) {
    this.timers = timers;
    this.callback = callback;
    this.durationMillis = durationMillis;
    this.repeats = repeats;
  }

  @Override
  public void refresh() {
    timers.owner.checkOpen("refresh");
    if (!cancelled) {
      timers.start(this);
      timers.dispatcher.scheduled(CallbackQueue.TIMER, this);
    }
  }

  @Override
  public void cancel() {
    timers.owner.check("cancel");
    if (!cancelled) {
      cancelled = true;
      timers.cancel(this);
      timers.dispatcher.cancelled(this);
    }
  }

  @Override
  public void ref() {
    setReferenced("ref", true);
  }

  @Override
  public void unref() {
    setReferenced("unref", false);
  }

  @Override
  public boolean hasRef() {
    return referenced;
  }

  @Override
  public Duration delay() {
    return Duration.ofMillis(durationMillis);
  }

  @Override
  public String toString() {
    return (repeats ? "interval of " : "timeout of ") + durationMillis + " ms";
  }

  private void setReferenced(String method, boolean nowReferenced) {
    timers.owner.check(method);
    if (referenced != nowReferenced) {
      referenced = nowReferenced;
      timers.referenceChanged(this);
    }
  }

  /** Returns false if the callback threw. */
  boolean fire() {
    firing = true;
    try {
      return timers.dispatcher.call(CallbackQueue.TIMER, this, callback);
    } finally {
      firing = false;
    }
  }
}
