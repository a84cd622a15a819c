package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that lasts on a loop and calls back until it is closed. While it is active and
 * referenced, it keeps the loop alive. Use it only on the loop's thread.
 */
public abstract class Handle {
  final Loop loop;
  private boolean active;
  private boolean referenced = true;
  private boolean closing;
  private @Nullable Runnable onClosed;

  // Links in the loop's list of open handles.
  @Nullable Handle previousOpen;
  @Nullable Handle nextOpen;

  Handle(Loop loop) {
    this.loop = loop;
  }

  /** Lists a handle among the loop's open ones. The loop's private handles are left out. */
  final void open() {
    loop.handles.opened(this);
    loop.dispatcher.scheduled(CallbackQueue.IO, this);
  }

  /** Lets this handle keep the loop alive, as it does at first. A flag, not a count. */
  public final void ref() {
    loop.owner.check("ref");
    update(active, true);
  }

  /** Lets the loop end although this handle is active. It still calls back while the loop runs. */
  public final void unref() {
    loop.owner.check("unref");
    update(active, false);
  }

  /** Whether this handle keeps the loop alive while it is active. */
  public final boolean hasRef() {
    return referenced;
  }

  /** Whether this handle is waiting for something: started, listening or reading. */
  public final boolean isActive() {
    return active;
  }

  /** Whether {@link #close} has been called. */
  public final boolean isClosing() {
    return closing;
  }

  /** Stops this handle and releases what it holds. Does nothing if it is closing already. */
  public final void close() {
    loop.owner.check("close");
    if (!closing) {
      closing = true;
      release();
      setActive(false);
      loop.handles.closing(this);
    }
  }

  /**
   * Closes this handle, and runs {@code onClosed} in the close phase, after its last callback.
   * Handles closed together are called back last first.
   *
   * @throws IllegalStateException if it is closing already
   */
  public final void close(Runnable onClosed) {
    checkUsable("close");
    this.onClosed = Objects.requireNonNull(onClosed, "onClosed");
    close();
    loop.dispatcher.scheduled(CallbackQueue.CLOSE, this);
  }

  @Override
  public String toString() {
    return getClass().getSimpleName();
  }

  /** Stops the handle's work at once, when it is closed. */
  abstract void release();

  /** Fails the handle's unfinished requests, in the close phase and before its close callback. */
  void cancelRequests() {}

  final void callCloseCallback() {
    if (onClosed != null) {
      loop.dispatcher.dispatch(CallbackQueue.CLOSE, this, onClosed);
    }
  }

  final void checkUsable(String method) {
    loop.owner.check(method);
    if (closing) {
      throw new IllegalStateException(method + "() was called on a closed " + this);
    }
  }

  final void setActive(boolean active) {
    update(active, referenced);
  }

  final void setReferenced(boolean referenced) {
    update(active, referenced);
  }

  private void update(boolean nowActive, boolean nowReferenced) {
    loop.handles.holdingLoop +=
        (nowActive && nowReferenced ? 1 : 0) - (active && referenced ? 1 : 0);
    active = nowActive;
    referenced = nowReferenced;
  }
}
