package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.CallbackQueue;

/**
 * Hears a signal that is sent to this process. While any handle in the JVM watches a signal, that
 * signal no longer has its usual effect. It keeps the loop alive unless it is unreferenced.
 *
 * <p>The JVM never delivers a {@code SIGHUP}, {@code SIGINT} or {@code SIGTERM} that the process
 * was started ignoring, as under {@code nohup}.
 */
public final class SignalHandle extends Handle {
  private final Signal signal;
  private final Runnable callback;

  private SignalHandle(Loop loop, Signal signal, Runnable callback) {
    super(loop);
    this.signal = signal;
    this.callback = callback;
  }

  /**
   * Runs {@code callback} in a poll phase each time the signal arrives. Call on the loop's thread.
   *
   * @throws SystemException {@code EINVAL} for {@code SIGKILL} and {@code SIGSTOP}, and {@code
   *     ENOTSUP} for those that the JVM keeps: {@code SIGQUIT}, {@code SIGILL}, {@code SIGFPE},
   *     {@code SIGBUS} and {@code SIGSEGV}
   */
  public static SignalHandle watch(EventLoop loop, Signal signal, Runnable callback) {
    loop.core.owner.checkOpen("watch");
    SignalHandle handle = new SignalHandle(loop.core, signal, requireNonNull(callback, "callback"));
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
  void release() {
    SignalWatches.remove(signal, this);
  }

  @Override
  public String toString() {
    return "SignalHandle " + signal;
  }
}
