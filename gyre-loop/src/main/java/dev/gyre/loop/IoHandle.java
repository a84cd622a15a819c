package dev.gyre.loop;

import java.util.function.Consumer;

/** A handle on a socket, pipe or terminal. Use it only on the loop's thread. */
public interface IoHandle extends Handle {

  /**
   * Sends {@code handler} the failures that have no callback of their own, such as a reset while
   * reading. The handle stays open until you close it. With no handler they are uncaught errors, as
   * in Node.
   */
  void onError(Consumer<SystemException> handler);

  /** The system's descriptor, or -1 if it is not open or the backend has none. */
  int descriptor();
}
