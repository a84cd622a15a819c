package dev.gyre.loop.processes;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Signal;
import dev.gyre.loop.SignalHandle;
import dev.gyre.loop.handles.HandleImpl;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.turn.Loop;

/** What is behind {@link SignalHandle}. */
public final class SignalHandleImpl extends HandleImpl implements SignalHandle {
  private final Loop loop;
  private final Signal signal;
  private final Runnable callback;

  private SignalHandleImpl(Loop loop, Signal signal, Runnable callback) {
    super(loop.handles);
    this.loop = loop;
    this.signal = signal;
    this.callback = callback;
  }

  public static SignalHandleImpl watch(Loop loop, Signal signal, Runnable callback) {
    loop.owner.checkOpen("watch");
    SignalHandleImpl handle =
        new SignalHandleImpl(loop, signal, requireNonNull(callback, "callback"));
    SignalWatches.add(requireNonNull(signal, "signal"), handle);
    handle.open();
    handle.setActive(true);
    return handle;
  }

  /** Safe from any thread. */
  void arrived() {
    loop.mailbox.report(
        () -> {
          if (!isClosing()) {
            loop.dispatcher.dispatch(CallbackQueue.IO, this, callback);
          }
        });
  }

  @Override
  protected void release() {
    SignalWatches.remove(signal, this);
  }

  @Override
  public String toString() {
    return "SignalHandle " + signal;
  }
}
