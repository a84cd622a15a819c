package dev.gyre.loop;

/**
 * Something that lasts on a loop and calls back until it is closed. While it is active and
 * referenced, it keeps the loop alive. Use it only on the loop's thread.
 */
public interface Handle {

  /** Lets this handle keep the loop alive, as it does at first. A flag, not a count. */
  void ref();

  /** Lets the loop end although this handle is active. It still calls back while the loop runs. */
  void unref();

  /** Whether this handle keeps the loop alive while it is active. */
  boolean hasRef();

  /** Whether this handle is waiting for something: started, listening or reading. */
  boolean isActive();

  /** Whether {@link #close} has been called. */
  boolean isClosing();

  /** Stops this handle and releases what it holds. Does nothing if it is closing already. */
  void close();

  /**
   * Closes this handle, and runs {@code onClosed} in the close phase, after its last callback.
   * Handles closed together are called back last first.
   *
   * @throws IllegalStateException if it is closing already
   */
  void close(Runnable onClosed);

  /**
   * Runs {@code listener} in the close phase after this handle is closed, whoever closes it.
   * Listeners run in the order in which they were added.
   *
   * @throws IllegalStateException if it is closing already
   */
  void onClose(Runnable listener);
}
