package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A timer made by {@link EventLoop#setTimeout} or {@link EventLoop#setInterval}. It calls back in
 * the timers phase. Use it only on the loop's thread.
 */
public final class Timeout {
  private final Timers timers;
  final Runnable callback;
  final boolean repeats;
  long durationMillis;
  int fractionNanos; // Only Node 10 heeds it.
  long startMillis;
  boolean referenced = true;
  boolean cancelled;
  boolean firing;

  // A timer is its own list node, so starting or refreshing one allocates nothing more.
  @Nullable TimerList list;
  @Nullable Timeout previous;
  @Nullable Timeout next;

  Timeout(Timers timers, Runnable callback, long durationMillis, boolean repeats) {
    this.timers = timers;
    this.callback = callback;
    this.durationMillis = durationMillis;
    this.repeats = repeats;
  }

  /**
   * Starts the delay afresh from now. This revives a timer that has fired, but not a cancelled one.
   */
  public void refresh() {
    timers.loop.owner.checkOpen("refresh");
    if (!cancelled) {
      timers.start(this);
      timers.loop.dispatcher.scheduled(CallbackQueue.TIMER, this);
    }
  }

  /** Makes sure that the callback does not run again, even if it is due in this phase. */
  public void cancel() {
    timers.loop.owner.check("cancel");
    if (!cancelled) {
      cancelled = true;
      timers.cancel(this);
      timers.loop.dispatcher.cancelled(this);
    }
  }

  /** Lets this timer keep the loop alive, as it does at first. A flag, not a count. */
  public void ref() {
    setReferenced("ref", true);
  }

  /** Lets the loop end before this timer fires. It still fires if the loop runs that long. */
  public void unref() {
    setReferenced("unref", false);
  }

  /** Whether this timer keeps the loop alive while it waits. */
  public boolean hasRef() {
    return referenced;
  }

  /** The delay or period, as the profile rounded it. */
  public Duration delay() {
    return Duration.ofMillis(durationMillis);
  }

  @Override
  public String toString() {
    return (repeats ? "interval of " : "timeout of ") + durationMillis + " ms";
  }

  private void setReferenced(String method, boolean nowReferenced) {
    timers.loop.owner.check(method);
    if (referenced != nowReferenced) {
      referenced = nowReferenced;
      timers.referenceChanged(this);
    }
  }

  /** Returns false if the callback threw. */
  boolean fire() {
    firing = true;
    try {
      return timers.loop.dispatcher.call(CallbackQueue.TIMER, this, callback);
    } finally {
      firing = false;
    }
  }
}
