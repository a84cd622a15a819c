package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.VolumeStats;
import dev.gyre.loop.spi.FileTarget;
import java.lang.foreign.MemorySegment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the kernel's descriptions of files, volumes and directories. These structures are laid out
 * alike on x86-64 and aarch64, which {@code struct stat} is not.
 */
final class FileFacts {
  static final int AT_FDCWD = -100;
  static final int AT_SYMLINK_NOFOLLOW = 0x100;
  private static final int AT_EMPTY_PATH = 0x1000;
  private static final int STATX_BASIC_AND_BIRTH = 0xFFF;
  private static final int STATX_BYTES = 256;
  private static final int STATFS_BYTES = 120;
  private static final int DIRECTORY_BATCH_BYTES = 32 * 1024;
  private static final int LARGEST_ENTRY_BYTES = 280;

  private FileFacts() {}

  static FileStats stat(FileFrame frame, FileTarget target) {
    MemorySegment statx = frame.allocate(STATX_BYTES);
    if (target instanceof FileTarget.Named named) {
      int flags = named.followLink() ? 0 : AT_SYMLINK_NOFOLLOW;
      statx(frame, AT_FDCWD, named.path(), flags, statx);
    } else if (target instanceof FileTarget.Descriptor open && open.fd() >= 0) {
      statx(frame, open.fd(), "", AT_EMPTY_PATH, statx);
    } else {
      throw frame.failure(ErrorCode.EBADF);
    }
    return new FileStats(
        /* device= */ device(statx, 136),
        /* inode= */ statx.get(JAVA_LONG, 32),
        /* mode= */ Short.toUnsignedInt(statx.get(JAVA_SHORT, 28)),
        /* links= */ unsigned(statx, 16),
        /* uid= */ unsigned(statx, 20),
        /* gid= */ unsigned(statx, 24),
        /* specialDevice= */ device(statx, 128),
        /* size= */ statx.get(JAVA_LONG, 40),
        /* blockSize= */ unsigned(statx, 4),
        /* blocks= */ statx.get(JAVA_LONG, 48),
        /* accessed= */ time(statx, 64),
        /* modified= */ time(statx, 112),
        /* changed= */ time(statx, 96),
        /* created= */ time(statx, 80));
  }

  private static void statx(FileFrame frame, int at, String path, int flags, MemorySegment out) {
    frame.call(
        FileSyscall.STATX, at, frame.path(path), flags, STATX_BASIC_AND_BIRTH, out.address());
  }

  static VolumeStats statVolume(FileFrame frame, String path) {
    MemorySegment statfs = frame.allocate(STATFS_BYTES);
    frame.call(FileSyscall.STATFS, frame.path(path), statfs.address());
    long[] words = statfs.toArray(JAVA_LONG);
    return new VolumeStats(words[0], words[1], words[2], words[3], words[4], words[5], words[6]);
  }

  /** Reads up to {@code limit} entries, and leaves the descriptor's position just after them. */
  static List<DirectoryEntry> readDirectory(FileFrame frame, int fd, int limit) {
    List<DirectoryEntry> entries = new ArrayList<>();
    MemorySegment batch =
        frame.allocate(Math.min(DIRECTORY_BATCH_BYTES, (long) limit * LARGEST_ENTRY_BYTES));
    while (entries.size() < limit) {
      long size = frame.attempt(FileSyscall.GETDENTS64, fd, batch.address(), batch.byteSize());
      if (size == 0 || size == ErrorCode.ENOENT.errno()) {
        break; // A directory that has been removed has no more entries.
      } else if (size < 0) {
        throw frame.failure(ErrorCode.ofErrno((int) size));
      }
      for (long at = 0; at < size && entries.size() < limit; at += batch.get(JAVA_SHORT, at + 16)) {
        String name = FileFrame.nameAt(batch, at + 19);
        if (!name.equals(".") && !name.equals("..")) {
          FileType type = FileType.ofMode(batch.get(JAVA_BYTE, at + 18) << 12);
          entries.add(
              new DirectoryEntry(name, type == FileType.UNKNOWN ? ask(frame, fd, name) : type));
        }
        if (entries.size() == limit) {
          frame.call(FileSyscall.LSEEK, fd, batch.get(JAVA_LONG, at + 8), 0);
        }
      }
    }
    return entries;
  }

  /** Some file systems keep no types in their directories. */
  private static FileType ask(FileFrame frame, int directory, String name) {
    MemorySegment statx = frame.allocate(STATX_BYTES);
    long result =
        frame.attempt(
            FileSyscall.STATX,
            directory,
            frame.path(name),
            AT_SYMLINK_NOFOLLOW,
            1,
            statx.address());
    return result < 0 ? FileType.UNKNOWN : FileType.ofMode(statx.get(JAVA_SHORT, 28));
  }

  private static long unsigned(MemorySegment memory, long offset) {
    return Integer.toUnsignedLong(memory.get(JAVA_INT, offset));
  }

  /** Packs a major and a minor number as the C library's {@code makedev} does. */
  private static long device(MemorySegment statx, long offset) {
    long major = unsigned(statx, offset);
    long minor = unsigned(statx, offset + 4);
    return ((major & ~0xFFFL) << 32)
        | ((major & 0xFFF) << 8)
        | ((minor & ~0xFFL) << 12)
        | (minor & 0xFF);
  }

  private static Instant time(MemorySegment statx, long offset) {
    long seconds =
        Math.clamp(
            statx.get(JAVA_LONG, offset),
            Instant.MIN.getEpochSecond(),
            Instant.MAX.getEpochSecond());
    return Instant.ofEpochSecond(seconds, unsigned(statx, offset + 8));
  }
}
