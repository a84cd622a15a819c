package dev.gyre.loop.turn;

import dev.gyre.loop.PhaseHandle;
import dev.gyre.loop.handles.HandleImpl;
import dev.gyre.loop.spi.CallbackQueue;

/** What is behind {@link PhaseHandle}. */
public final class PhaseHandleImpl extends HandleImpl implements PhaseHandle {
  private final Loop loop;
  private final PhaseHandles phase;
  private final Runnable callback;

  PhaseHandleImpl(Loop loop, PhaseHandles phase, Runnable callback) {
    super(loop.handles);
    this.loop = loop;
    this.phase = phase;
    this.callback = callback;
    open();
    start();
  }

  @Override
  public void start() {
    checkUsable("start");
    if (!isActive()) {
      setActive(true);
      phase.add(this);
    }
  }

  @Override
  public void stop() {
    loop.owner.check("stop");
    release();
  }

  @Override
  protected void release() {
    setActive(false);
    phase.remove(this);
  }

  void fire() {
    loop.dispatcher.dispatch(CallbackQueue.IO, this, callback);
  }
}
