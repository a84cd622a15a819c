package dev.gyre.sim.internal.files;

import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.spi.FileNames;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file, directory or link as one run sees it. It follows a real one until it is changed. */
final class Inode {
  private static final int BLOCK_BYTES = 4096;
  private static final int SECTOR_BYTES = 512;

  final FileType type;
  final long device;
  final long number;
  final Instant created;

  /** Where the real one is, or null if the run made it. */
  final @Nullable String realPath;

  final Content content;

  /** A directory's entries, as far as they have been looked at. Null marks a removed name. */
  final Map<String, @Nullable Inode> entries = new HashMap<>();

  boolean listed;
  String linkText = "";
  int permissions;
  long links;
  long uid;
  long gid;
  Instant accessed;
  Instant modified;
  Instant changed;

  Inode(FileStats real, String realPath, RealFiles files) {
    type = real.type();
    device = real.device();
    number = real.inode();
    created = real.created();
    this.realPath = realPath;
    content = new Content(files, realPath, real.size());
    permissions = real.mode() & 07777;
    links = real.links();
    uid = real.uid();
    gid = real.gid();
    // The real time of access would tell of earlier runs.
    accessed = real.modified();
    modified = real.modified();
    changed = real.changed();
  }

  Inode(FileType type, int permissions, long device, long number, RealFiles files, Instant now) {
    this.type = type;
    this.device = device;
    this.number = number;
    this.permissions = permissions;
    realPath = null;
    content = new Content(files, null, 0);
    listed = true;
    links = isDirectory() ? 2 : 1;
    uid = files.user.uid();
    gid = files.user.gid();
    created = now;
    accessed = now;
    modified = now;
    changed = now;
  }

  boolean isDirectory() {
    return type == FileType.DIRECTORY;
  }

  void modify(Instant now) {
    modified = now;
    changed = now;
  }

  FileStats stats() {
    long size =
        switch (type) {
          case DIRECTORY -> BLOCK_BYTES;
          case SYMBOLIC_LINK -> FileNames.encode(linkText).length;
          default -> content.size();
        };
    return new FileStats(
        device,
        number,
        type.modeBits() | permissions,
        links,
        uid,
        gid,
        0,
        size,
        BLOCK_BYTES,
        (size + SECTOR_BYTES - 1) / SECTOR_BYTES,
        accessed,
        modified,
        changed,
        created);
  }
}
