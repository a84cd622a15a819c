package dev.gyre.sim.internal.files;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileType;
import dev.gyre.loop.spi.OpenFlags;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;

/** What a descriptor stands for. The one device that can be open is {@code /dev/null}. */
final class OpenFile {
  final FileTree.Spot spot;
  final Inode inode;
  final ArrayDeque<DirectoryEntry> unreadEntries = new ArrayDeque<>();
  private final Unsynced unsynced;
  private final int flags;
  private long position;

  OpenFile(FileTree.Spot spot, int flags, Unsynced unsynced) {
    this.unsynced = unsynced;
    this.spot = spot;
    this.inode = spot.existing();
    this.flags = flags;
  }

  boolean isWritable() {
    return (flags & OpenFlags.ACCESS_MODE) != OpenFlags.READ_ONLY;
  }

  int read(List<ByteBuffer> buffers, long from) {
    if (!OpenFlags.reads(flags)) {
      throw FileTree.error(ErrorCode.EBADF);
    } else if (inode.isDirectory()) {
      throw FileTree.error(ErrorCode.EISDIR);
    } else if (inode.type != FileType.FILE) {
      return 0;
    }
    long start = from < 0 ? position : from;
    int count = 0;
    for (ByteBuffer buffer : buffers) {
      count += inode.content.read(buffer, start + count);
    }
    position += from < 0 ? count : 0;
    return count;
  }

  int write(List<ByteBuffer> buffers, long at) {
    if (!isWritable()) {
      throw FileTree.error(ErrorCode.EBADF);
    }
    long start = (flags & OpenFlags.APPEND) != 0 ? inode.content.size() : at < 0 ? position : at;
    int count = 0;
    for (ByteBuffer buffer : buffers) {
      count +=
          inode.type == FileType.FILE
              ? unsynced.write(spot, buffer, start + count)
              : buffer.remaining();
    }
    if ((flags & OpenFlags.DATA_SYNC) != 0) {
      unsynced.sync(inode);
    }
    position = at < 0 ? start + count : position;
    return count;
  }
}
