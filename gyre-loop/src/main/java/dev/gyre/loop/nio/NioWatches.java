package dev.gyre.loop.nio;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.gyre.loop.FileEvent;
import dev.gyre.loop.spi.FileBackend;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One loop's watches: a {@link WatchService}, and a thread that waits on it. The service knows only
 * directories, so a file is watched as one name in its parent.
 */
final class NioWatches {
  private final WatchService service;

  /** The service gives every watch of one directory the same key. */
  private final Map<WatchKey, List<Subscriber>> subscribers = new HashMap<>();

  NioWatches(FileSystem fileSystem) throws IOException {
    service = fileSystem.newWatchService();
    Thread reader = new Thread(this::serve, "gyre-watch");
    reader.setDaemon(true);
    reader.start();
  }

  synchronized FileBackend.Watch watch(Path path, Consumer<FileEvent> listener) throws IOException {
    Path real = path.toRealPath();
    Path parent = Files.isDirectory(real) ? null : real.getParent();
    WatchKey key =
        (parent == null ? real : parent)
            .register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
    String ownName = NioNames.lastName(path);
    var subscriber =
        new Subscriber(key, parent == null ? null : real.getFileName(), ownName, listener);
    subscribers.computeIfAbsent(key, newKey -> new ArrayList<>()).add(subscriber);
    return subscriber;
  }

  private synchronized void cancel(Subscriber subscriber) {
    List<Subscriber> sharing = subscribers.get(subscriber.key);
    if (sharing != null && sharing.remove(subscriber) && sharing.isEmpty()) {
      subscribers.remove(subscriber.key);
      subscriber.key.cancel();
    }
  }

  private void serve() {
    try {
      while (true) {
        deliver(service.take());
      }
    } catch (ClosedWatchServiceException | InterruptedException closed) {
      // The loop has closed.
    }
  }

  private synchronized void deliver(WatchKey key) {
    List<Subscriber> sharing = subscribers.getOrDefault(key, List.of());
    for (WatchEvent<?> event : key.pollEvents()) {
      var kind = event.kind().equals(ENTRY_MODIFY) ? FileEvent.Kind.CHANGE : FileEvent.Kind.RENAME;
      sharing.forEach(subscriber -> subscriber.tell(kind, event.context()));
    }
    if (!key.reset()) {
      sharing.forEach(subscriber -> subscriber.tell(FileEvent.Kind.RENAME, null));
      subscribers.remove(key);
    }
  }

  void close() throws IOException {
    synchronized (this) {
      subscribers.clear();
    }
    service.close();
  }

  private final class Subscriber implements FileBackend.Watch {
    final WatchKey key;
    private final @Nullable Path onlyEntry;
    private final String ownName;
    private final Consumer<FileEvent> listener;

    Subscriber(
        WatchKey key, @Nullable Path onlyEntry, String ownName, Consumer<FileEvent> listener) {
      this.key = key;
      this.onlyEntry = onlyEntry;
      this.ownName = ownName;
      this.listener = listener;
    }

    /**
     * With no entry, the directory itself is gone, or more happened than the service could keep.
     */
    void tell(FileEvent.Kind kind, @Nullable Object entry) {
      if (entry == null || entry.equals(onlyEntry)) {
        listener.accept(new FileEvent(kind, ownName));
      } else if (onlyEntry == null) {
        listener.accept(new FileEvent(kind, NioNames.toName((Path) entry)));
      }
    }

    @Override
    public void cancel() {
      NioWatches.this.cancel(this);
    }
  }
}
