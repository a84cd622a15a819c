package dev.gyre.loop;

/**
 * Hears a signal that is sent to this process. While any handle in the JVM watches a signal, that
 * signal no longer has its usual effect. It keeps the loop alive unless it is unreferenced.
 *
 * <p>The JVM never delivers a {@code SIGHUP}, {@code SIGINT} or {@code SIGTERM} that the process
 * was started ignoring, as under {@code nohup}.
 */
public interface SignalHandle extends Handle {

  /**
   * Runs {@code callback} in a poll phase each time the signal arrives. Call on the loop's thread.
   *
   * @throws SystemException {@code EINVAL} for {@code SIGKILL} and {@code SIGSTOP}, and {@code
   *     ENOTSUP} for those that the JVM keeps: {@code SIGQUIT}, {@code SIGILL}, {@code SIGFPE},
   *     {@code SIGBUS} and {@code SIGSEGV}
   */
  static SignalHandle watch(EventLoop loop, Signal signal, Runnable callback) {
    return Installed.MACHINERY.watchSignal(loop, signal, callback);
  }
}
