package dev.gyre.sim.internal.files;

import dev.gyre.loop.FileEvent;
import dev.gyre.loop.spi.FileBackend;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Tells a run's file watchers of that run's own changes. */
final class Watches {
  private final List<Watcher> watchers = new ArrayList<>();

  FileBackend.Watch add(FileTree.Spot spot, Consumer<FileEvent> listener) {
    Watcher watcher = new Watcher(spot.existing(), spot.name(), listener);
    watchers.add(watcher);
    return watcher;
  }

  void clear() {
    watchers.clear();
  }

  /** A name has come or gone. */
  void renamed(FileTree.Spot spot) {
    tell(FileEvent.Kind.RENAME, spot);
  }

  /** A file's content or attributes have changed. */
  void changed(FileTree.Spot spot) {
    tell(FileEvent.Kind.CHANGE, spot);
  }

  private void tell(FileEvent.Kind kind, FileTree.Spot spot) {
    for (Watcher watcher : watchers) {
      if (watcher.inode.equals(spot.inode())) {
        watcher.listener.accept(new FileEvent(kind, watcher.name));
      } else if (watcher.inode.equals(spot.parent())) {
        watcher.listener.accept(new FileEvent(kind, spot.name()));
      }
    }
  }

  private final class Watcher implements FileBackend.Watch {
    final Inode inode;
    final String name;
    final Consumer<FileEvent> listener;

    Watcher(Inode inode, String name, Consumer<FileEvent> listener) {
      this.inode = inode;
      this.name = name;
      this.listener = listener;
    }

    @Override
    public void cancel() {
      watchers.remove(this);
    }
  }
}
