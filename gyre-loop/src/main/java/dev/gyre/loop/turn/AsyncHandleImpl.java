package dev.gyre.loop.turn;

import dev.gyre.loop.AsyncHandle;
import dev.gyre.loop.handles.HandleImpl;
import dev.gyre.loop.spi.CallbackQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** What is behind {@link AsyncHandle}. */
public final class AsyncHandleImpl extends HandleImpl implements AsyncHandle {
  private final Loop loop;
  private final Runnable callback;
  private final AtomicBoolean sent = new AtomicBoolean();

  AsyncHandleImpl(Loop loop, Runnable callback) {
    super(loop.handles);
    this.loop = loop;
    this.callback = callback;
    open();
    setActive(true);
    loop.mailbox.add(this);
  }

  @Override
  public void send() {
    if (!sent.getAndSet(true)) {
      loop.mailbox.wake();
    }
  }

  @Override
  protected void release() {
    loop.mailbox.remove(this);
  }

  void fireIfSent() {
    if (!isClosing() && sent.get() && sent.getAndSet(false)) {
      loop.dispatcher.dispatch(CallbackQueue.IO, this, callback);
    }
  }
}
