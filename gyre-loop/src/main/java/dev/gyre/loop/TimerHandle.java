package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;
import java.time.Duration;

/**
 * A timer of the loop itself, like libuv's. It calls back in the timers phase, strictly by due
 * time, and a delay of zero stays zero. Most programs want the cheaper {@link
 * EventLoop#setTimeout}.
 *
 * @see EventLoop#newTimer
 */
public final class TimerHandle extends Handle {
  final DueHeap.Entry<TimerHandle> entry = new DueHeap.Entry<>(this);
  boolean collected;
  private final Runnable callback;
  private final boolean internal;
  private long repeatMillis;

  private TimerHandle(Loop loop, Runnable callback, boolean internal) {
    super(loop);
    this.callback = callback;
    this.internal = internal;
  }

  static TimerHandle forUser(Loop loop, Runnable callback) {
    TimerHandle timer = new TimerHandle(loop, callback, /* internal= */ false);
    timer.open();
    return timer;
  }

  /** A timer under {@code setTimeout}, whose action itself passes callbacks to the dispatcher. */
  static TimerHandle internal(Loop loop, Runnable action) {
    return new TimerHandle(loop, action, /* internal= */ true);
  }

  /** Calls back once after {@code delay}, in place of any earlier start. */
  public void start(Duration delay) {
    start(delay, Duration.ZERO);
  }

  /**
   * Calls back after {@code delay}, and then every {@code repeat} unless that is under 1 ms. Both
   * count from the loop's last reading of the clock, so timers started together stay together.
   */
  public void start(Duration delay, Duration repeat) {
    checkUsable("start");
    repeatMillis = Clock.toMillis(repeat);
    arm(Clock.toMillis(delay));
    loop.dispatcher.scheduled(CallbackQueue.TIMER, this);
  }

  /** Withdraws the next callback. The timer can be started again. */
  public void stop() {
    loop.owner.check("stop");
    release();
  }

  void arm(long delayMillis) {
    setActive(true);
    loop.timerPhase.start(this, delayMillis);
  }

  @Override
  void release() {
    if (isActive() && !internal) {
      loop.dispatcher.cancelled(this);
    }
    setActive(false);
    loop.timerPhase.stop(this);
  }

  void fire() {
    if (repeatMillis > 0) {
      arm(repeatMillis);
    } else {
      setActive(false);
    }
    if (internal) {
      callback.run();
    } else {
      loop.dispatcher.dispatch(CallbackQueue.TIMER, this, callback);
    }
  }
}
