package dev.gyre.loop;

import java.util.function.Consumer;

/** Reports what happens to a file, or to the entries of one directory, until it is closed. */
public interface FileWatcher extends Handle {

  /**
   * Starts watching. Call on the loop's thread. {@code listener} runs in a poll phase, for changes
   * made after this call; one change may bring several events, and several changes only one.
   *
   * @throws SystemException if the path cannot be watched, such as {@code ENOENT}
   */
  static FileWatcher watch(EventLoop loop, String path, Consumer<FileEvent> listener) {
    return Installed.MACHINERY.watchFile(loop, path, listener);
  }
}
