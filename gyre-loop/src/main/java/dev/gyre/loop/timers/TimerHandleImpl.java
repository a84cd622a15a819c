package dev.gyre.loop.timers;

import dev.gyre.loop.TimerHandle;
import dev.gyre.loop.handles.HandleImpl;
import dev.gyre.loop.spi.CallbackQueue;
import java.time.Duration;

/** What is behind {@link TimerHandle}. */
public final class TimerHandleImpl extends HandleImpl implements TimerHandle {
  final DueHeap.Entry<TimerHandleImpl> entry = new DueHeap.Entry<>(this);
  boolean collected;
  private final TimerPhase phase;
  private final Runnable callback;
  private final boolean internal;
  private long repeatMillis;

  private TimerHandleImpl(TimerPhase phase, Runnable callback, boolean internal) {
    super(phase.handles);
    this.phase = phase;
    this.callback = callback;
    this.internal = internal;
  }

  public static TimerHandleImpl forUser(TimerPhase phase, Runnable callback) {
    TimerHandleImpl timer = new TimerHandleImpl(phase, callback, /* internal= */ false);
    timer.open();
    return timer;
  }

  /**
   * A timer under {@code setTimeout}, whose action itself passes callbacks to the
   * phase.handles.dispatcher.
   */
  public static TimerHandleImpl internal(TimerPhase phase, Runnable action) {
    return new TimerHandleImpl(phase, action, /* internal= */ true);
  }

  @Override
  public void start(Duration delay) {
    start(delay, Duration.ZERO);
  }

  @Override
  public void start(Duration delay, Duration repeat) {
    checkUsable("start");
    repeatMillis = Clock.toMillis(repeat);
    arm(Clock.toMillis(delay));
    phase.handles.dispatcher.scheduled(CallbackQueue.TIMER, this);
  }

  @Override
  public void stop() {
    phase.handles.owner.check("stop");
    release();
  }

  public void arm(long delayMillis) {
    setActive(true);
    phase.start(this, delayMillis);
  }

  @Override
  public void release() {
    if (isActive() && !internal) {
      phase.handles.dispatcher.cancelled(this);
    }
    setActive(false);
    phase.stop(this);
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
      phase.handles.dispatcher.dispatch(CallbackQueue.TIMER, this, callback);
    }
  }
}
