package dev.gyre.sim.internal.files;

import dev.gyre.sim.internal.files.FileTree.Spot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the changes that a crash could take back, and remembers them until they are synced. As
 * POSIX has it, syncing a file does nothing for its name: that takes a sync of its directory.
 */
final class Unsynced {
  /** With no {@code bytes}, it sets the file's length to {@code position}. */
  private record Edit(
      long position, @Nullable ByteBuffer bytes, ByteBuffer replaced, long sizeBefore) {
    void undo(Content content) {
      content.resize(sizeBefore);
      content.write(replaced, position);
    }

    void redo(Content content, boolean isTorn) {
      if (bytes == null) {
        content.resize(position);
      } else {
        content.write(bytes.slice(0, bytes.limit() / (isTorn ? 2 : 1)), position);
      }
    }
  }

  private record Edits(String path, List<Edit> all) {}

  /** One name, which stood for {@code spot.inode()} before. */
  record Entry(Spot spot, @Nullable Inode after) {}

  /** Entries that change together, as the two of a rename do. */
  private static final class Naming {
    final List<Entry> entries;
    boolean isSynced;

    Naming(List<Entry> entries) {
      this.entries = entries;
    }
  }

  private final boolean isKept;
  private final Map<Inode, Edits> edits = new LinkedHashMap<>();
  private final List<Naming> namings = new ArrayList<>();

  Unsynced(boolean isKept) {
    this.isKept = isKept;
  }

  int write(Spot file, ByteBuffer source, long position) {
    Content content = file.existing().content;
    if (!isKept || !source.hasRemaining()) {
      return content.write(source, position);
    }
    byte[] bytes = new byte[source.remaining()];
    source.get(source.position(), bytes);
    Edit edit = editOf(content, position, position + bytes.length, ByteBuffer.wrap(bytes));
    content.write(source, position);
    remember(file, edit);
    return bytes.length;
  }

  void resize(Spot file, long length) {
    Content content = file.existing().content;
    Edit edit =
        isKept && length != content.size() ? editOf(content, length, content.size(), null) : null;
    content.resize(length);
    if (edit != null) {
      remember(file, edit);
    }
  }

  void copy(Spot file, Content source) {
    Content content = file.existing().content;
    if (!isKept) {
      content.replaceWith(source);
    } else if (!content.equals(source)) {
      resize(file, 0);
      source.forEachChunk(chunk -> write(file, chunk, content.size()));
    }
  }

  void named(Entry... together) {
    if (isKept) {
      namings.add(new Naming(List.of(together)));
    }
  }

  void sync(Inode inode) {
    edits.remove(inode);
    if (inode.isDirectory()) {
      for (Naming naming : namings) {
        naming.isSynced |=
            naming.entries.stream().anyMatch(entry -> entry.spot.parent().equals(inode));
      }
      namings.subList(0, (int) namings.stream().takeWhile(it -> it.isSynced).count()).clear();
    }
  }

  /** Takes everything back, and then does again what survives. */
  void crash(Disk.Luck luck) {
    int atRisk = (int) namings.stream().filter(naming -> !naming.isSynced).count();
    int lucky = atRisk == 0 ? 0 : luck.ofNames(atRisk);
    for (int index = namings.size() - 1; index >= 0; index--) {
      namings.get(index).entries.forEach(entry -> put(entry.spot, entry.spot.inode()));
    }
    for (Naming naming : namings) {
      if (naming.isSynced || lucky-- > 0) {
        naming.entries.forEach(entry -> put(entry.spot, entry.after));
      }
    }
    namings.clear();
    edits.forEach(
        (inode, made) -> keep(inode.content, made.all, luck.ofWrites(made.path, made.all.size())));
    edits.clear();
  }

  private static void keep(Content content, List<Edit> made, Survival survival) {
    for (int index = made.size() - 1; index >= 0; index--) {
      made.get(index).undo(content);
    }
    for (int index = survival.first(); index < survival.end(); index++) {
      made.get(index).redo(content, survival.isTorn() && index == survival.end() - 1);
    }
  }

  private static void put(Spot spot, @Nullable Inode inode) {
    Inode replaced = spot.parent().entries.put(spot.name(), inode);
    if (replaced != null && !replaced.isDirectory()) {
      replaced.links--;
    }
    if (inode != null) {
      inode.links = inode.isDirectory() ? Math.max(2, inode.links) : inode.links + 1;
    }
  }

  private static Edit editOf(Content content, long from, long to, @Nullable ByteBuffer bytes) {
    byte[] replaced = new byte[Math.toIntExact(Math.max(0, Math.min(to, content.size()) - from))];
    content.read(ByteBuffer.wrap(replaced), from);
    return new Edit(from, bytes, ByteBuffer.wrap(replaced), content.size());
  }

  private void remember(Spot file, Edit edit) {
    edits
        .computeIfAbsent(file.existing(), first -> new Edits(file.path(), new ArrayList<>()))
        .all
        .add(edit);
  }
}
