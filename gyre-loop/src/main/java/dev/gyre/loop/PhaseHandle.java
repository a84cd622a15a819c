package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;

/**
 * Calls back once in every turn, in the idle, prepare or check phase. Of several in one phase, the
 * one started last runs first.
 *
 * @see EventLoop#onIdle
 * @see EventLoop#onPrepare
 * @see EventLoop#onCheck
 */
public final class PhaseHandle extends Handle {
  private final PhaseHandles phase;
  private final Runnable callback;

  PhaseHandle(Loop loop, PhaseHandles phase, Runnable callback) {
    super(loop);
    this.phase = phase;
    this.callback = callback;
    open();
    start();
  }

  /** Resumes the callbacks after {@link #stop}. */
  public void start() {
    checkUsable("start");
    if (!isActive()) {
      setActive(true);
      phase.add(this);
    }
  }

  /** Pauses the callbacks, even one that is due later in this phase. */
  public void stop() {
    loop.owner.check("stop");
    release();
  }

  @Override
  void release() {
    setActive(false);
    phase.remove(this);
  }

  void fire() {
    loop.dispatcher.dispatch(CallbackQueue.IO, this, callback);
  }
}
