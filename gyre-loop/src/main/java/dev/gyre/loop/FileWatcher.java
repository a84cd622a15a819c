package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.FileBackend;
import java.util.function.Consumer;

/** Reports what happens to a file, or to the entries of one directory, until it is closed. */
public final class FileWatcher extends Handle {
  private final String path;
  private final Consumer<FileEvent> listener;
  private final FileBackend.Watch watch;

  private FileWatcher(Loop loop, String path, Consumer<FileEvent> listener) {
    super(loop);
    this.path = path;
    this.listener = listener;
    this.watch =
        loop.backend.files().watch(path, event -> loop.mailbox.post(new Delivery(this, event)));
    open();
    setActive(true);
  }

  /**
   * Starts watching. Call on the loop's thread. {@code listener} runs in a poll phase, for changes
   * made after this call; one change may bring several events, and several changes only one.
   *
   * @throws SystemException if the path cannot be watched, such as {@code ENOENT}
   */
  public static FileWatcher watch(EventLoop loop, String path, Consumer<FileEvent> listener) {
    loop.core.owner.checkOpen("watch");
    return new FileWatcher(
        loop.core, requireNonNull(path, "path"), requireNonNull(listener, "listener"));
  }

  @Override
  void release() {
    watch.cancel();
  }

  @Override
  public String toString() {
    return "FileWatcher " + path;
  }

  private record Delivery(FileWatcher watcher, FileEvent event) implements Runnable {
    @Override
    public void run() {
      if (!watcher.isClosing()) {
        watcher.listener.accept(event);
      }
    }

    @Override
    public String toString() {
      return "watch " + watcher.path;
    }
  }
}
