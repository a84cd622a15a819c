package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Wakes the loop from any thread. It is active until closed, so it also keeps a loop alive that is
 * only waiting for other threads.
 *
 * @see EventLoop#onWake
 */
public final class AsyncHandle extends Handle {
  private final Runnable callback;
  private final AtomicBoolean sent = new AtomicBoolean();

  AsyncHandle(Loop loop, Runnable callback) {
    super(loop);
    this.callback = callback;
    open();
    setActive(true);
    loop.mailbox.add(this);
  }

  /**
   * Has the callback run in a poll phase, where it sees what this thread wrote before the call.
   * Several sends may share one callback. Safe from any thread; does nothing once closed.
   */
  public void send() {
    if (!sent.getAndSet(true)) {
      loop.mailbox.wake();
    }
  }

  @Override
  void release() {
    loop.mailbox.remove(this);
  }

  void fireIfSent() {
    if (!isClosing() && sent.get() && sent.getAndSet(false)) {
      loop.dispatcher.dispatch(CallbackQueue.IO, this, callback);
    }
  }
}
