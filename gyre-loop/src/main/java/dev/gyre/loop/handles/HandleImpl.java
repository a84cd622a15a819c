package dev.gyre.loop.handles;

import dev.gyre.loop.Handle;
import dev.gyre.loop.spi.CallbackQueue;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is behind {@link Handle}. */
public abstract class HandleImpl implements Handle {
  private final Handles handles;
  private boolean active;
  private boolean referenced = true;
  private boolean closing;
  private @Nullable ArrayDeque<Runnable> closeListeners;

  // Links in the loop's list of open handles.
  @Nullable HandleImpl previousOpen;
  @Nullable HandleImpl nextOpen;

  protected HandleImpl(Handles handles) {
    this.handles = handles;
  }

  /** Lists a handle among the loop's open ones. The loop's private handles are left out. */
  protected final void open() {
    handles.opened(this);
    handles.dispatcher.scheduled(CallbackQueue.IO, this);
  }

  @Override
  public final void ref() {
    handles.owner.check("ref");
    update(active, true);
  }

  @Override
  public final void unref() {
    handles.owner.check("unref");
    update(active, false);
  }

  @Override
  public final boolean hasRef() {
    return referenced;
  }

  @Override
  public final boolean isActive() {
    return active;
  }

  @Override
  public final boolean isClosing() {
    return closing;
  }

  @Override
  public final void close() {
    handles.owner.check("close");
    if (!closing) {
      closing = true;
      release();
      setActive(false);
      handles.closing(this);
      if (closeListeners != null) {
        handles.dispatcher.scheduled(CallbackQueue.CLOSE, this);
      }
    }
  }

  @Override
  public final void close(Runnable onClosed) {
    checkUsable("close");
    onClose(Objects.requireNonNull(onClosed, "onClosed"));
    close();
  }

  @Override
  public final void onClose(Runnable listener) {
    checkUsable("onClose");
    if (closeListeners == null) {
      closeListeners = new ArrayDeque<>(1);
    }
    closeListeners.add(Objects.requireNonNull(listener, "listener"));
  }

  @Override
  public String toString() {
    return kind();
  }

  /** The name that users know this type by. */
  public final String kind() {
    return getClass().getSimpleName().replace("Impl", "");
  }

  /** Stops the handle's work at once, when it is closed. */
  protected abstract void release();

  /** Fails the handle's unfinished requests, in the close phase and before its close callback. */
  protected void cancelRequests() {}

  final int closeListenersLeft() {
    return closeListeners == null ? 0 : closeListeners.size();
  }

  final void callNextCloseListener() {
    if (closeListeners != null) {
      handles.dispatcher.dispatch(CallbackQueue.CLOSE, this, closeListeners.remove());
    }
  }

  protected final void checkUsable(String method) {
    handles.owner.check(method);
    if (closing) {
      throw new IllegalStateException(method + "() was called on a closed " + this);
    }
  }

  protected final void setActive(boolean active) {
    update(active, referenced);
  }

  public final void setReferenced(boolean referenced) {
    update(active, referenced);
  }

  private void update(boolean nowActive, boolean nowReferenced) {
    handles.holdingLoop += (nowActive && nowReferenced ? 1 : 0) - (active && referenced ? 1 : 0);
    active = nowActive;
    referenced = nowReferenced;
  }
}
