package dev.gyre.sim.internal.files;

import dev.gyre.loop.FileStats;
import org.jspecify.annotations.Nullable;

/**
 * A name that a run has made, written to, given another mode or owner, or removed.
 *
 * @param now what has the name in the run
 * @param before what has it on the disk
 */
record Change(String path, @Nullable Inode now, @Nullable FileStats before) {
  /** Whether the name stands for what it does on the disk, apart from mode and owner. */
  boolean keepsContent() {
    if (now == null || before == null || now.type != before.type()) {
      return false;
    }
    return switch (now.type) {
      case DIRECTORY -> true;
      case FILE -> now.content.isThatOf(path);
      default -> path.equals(now.realPath);
    };
  }

  boolean keepsAttributes() {
    return now != null
        && before != null
        && now.type == before.type()
        && now.permissions == (before.mode() & 07777)
        && now.uid == before.uid()
        && now.gid == before.gid();
  }
}
