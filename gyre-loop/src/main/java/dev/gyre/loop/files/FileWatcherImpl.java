package dev.gyre.loop.files;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.FileEvent;
import dev.gyre.loop.FileWatcher;
import dev.gyre.loop.handles.HandleImpl;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.turn.Loop;
import java.util.function.Consumer;

/** What is behind {@link FileWatcher}. */
public final class FileWatcherImpl extends HandleImpl implements FileWatcher {
  private final String path;
  private final Consumer<FileEvent> listener;
  private final FileBackend.Watch watch;

  private FileWatcherImpl(Loop loop, String path, Consumer<FileEvent> listener) {
    super(loop.handles);
    this.path = path;
    this.listener = listener;
    this.watch =
        loop.backend.files().watch(path, event -> loop.mailbox.post(new Delivery(this, event)));
    open();
    setActive(true);
  }

  public static FileWatcherImpl watch(Loop loop, String path, Consumer<FileEvent> listener) {
    loop.owner.checkOpen("watch");
    return new FileWatcherImpl(
        loop, requireNonNull(path, "path"), requireNonNull(listener, "listener"));
  }

  @Override
  protected void release() {
    watch.cancel();
  }

  @Override
  public String toString() {
    return "FileWatcher " + path;
  }

  private record Delivery(FileWatcherImpl watcher, FileEvent event) implements Runnable {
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
