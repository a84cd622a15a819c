package dev.gyre.loop.nio;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.VolumeStats;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** POSIX's facts about files, as far as a {@link FileSystem} keeps them. */
final class NioAttributes {
  private static final int BLOCK_BYTES = 4096;
  private static final int SECTOR_BYTES = 512;
  private static final int OWNER_READ = 0400;

  private NioAttributes() {}

  private static boolean has(Path path, String view) {
    return path.getFileSystem().supportedFileAttributeViews().contains(view);
  }

  static FileStats stat(Path path, LinkOption... options) throws IOException {
    Map<String, Object> facts =
        Files.readAttributes(path, has(path, "unix") ? "unix:*" : "basic:*", options);
    long size = number(facts, "size", 0);
    Instant modified = time(facts, "lastModifiedTime", Instant.EPOCH);
    return new FileStats(
        number(facts, "dev", 0),
        // Tree walkers tell files apart by inode, so each needs one of its own.
        number(facts, "ino", Integer.toUnsignedLong(path.toAbsolutePath().normalize().hashCode())),
        (int) number(facts, "mode", usualMode(facts)),
        number(facts, "nlink", 1),
        Integer.toUnsignedLong((int) number(facts, "uid", 0)),
        Integer.toUnsignedLong((int) number(facts, "gid", 0)),
        number(facts, "rdev", 0),
        size,
        BLOCK_BYTES,
        sectors(size),
        time(facts, "lastAccessTime", modified),
        modified,
        time(facts, "ctime", modified),
        time(facts, "creationTime", modified));
  }

  /** Describes an open file that no path leads to any longer, or ever did. */
  static FileStats nameless(FileStats last, long size) {
    return new FileStats(
        last.device(),
        last.inode(),
        last.mode(),
        0,
        last.uid(),
        last.gid(),
        last.specialDevice(),
        size,
        last.blockSize(),
        sectors(size),
        last.accessed(),
        last.modified(),
        last.changed(),
        last.created());
  }

  /** Describes a standard stream, of which Java can tell nothing. */
  static FileStats stream() {
    Instant never = Instant.EPOCH;
    int mode = FileType.FIFO.modeBits() | 0600;
    return new FileStats(0, 0, mode, 1, 0, 0, 0, 0, BLOCK_BYTES, 0, never, never, never, never);
  }

  static VolumeStats statVolume(Path path) throws IOException {
    FileStore store = Files.getFileStore(path);
    return new VolumeStats(
        0,
        BLOCK_BYTES,
        store.getTotalSpace() / BLOCK_BYTES,
        store.getUnallocatedSpace() / BLOCK_BYTES,
        store.getUsableSpace() / BLOCK_BYTES,
        0,
        0);
  }

  static DirectoryEntry entry(Path path) {
    String name = NioNames.lastName(path);
    try {
      return new DirectoryEntry(name, stat(path, LinkOption.NOFOLLOW_LINKS).type());
    } catch (IOException removedMeanwhile) {
      return new DirectoryEntry(name, FileType.UNKNOWN);
    }
  }

  /** What gives a new file its mode, less the process's umask. */
  static FileAttribute<?>[] creationMode(Path path, int mode) {
    return has(path, "posix")
        ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions(mode))}
        : new FileAttribute<?>[0];
  }

  static void changeMode(Path path, int mode, LinkOption... options) throws IOException {
    if (has(path, "unix")) {
      Files.setAttribute(path, "unix:mode", mode & 07777, options);
    } else if (has(path, "dos")) {
      Files.setAttribute(path, "dos:readonly", (mode & 0200) == 0, options);
    } else {
      Files.setAttribute(path, "posix:permissions", permissions(mode), options);
    }
  }

  static void changeOwner(Path path, int uid, int gid, LinkOption... options) throws IOException {
    Files.setAttribute(path, "unix:uid", uid, options);
    Files.setAttribute(path, "unix:gid", gid, options);
  }

  private static Set<PosixFilePermission> permissions(int mode) {
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    int bit = OWNER_READ;
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      if ((mode & bit) != 0) {
        permissions.add(permission);
      }
      bit >>= 1;
    }
    return permissions;
  }

  private static int usualMode(Map<String, Object> facts) {
    if (Boolean.TRUE.equals(facts.get("isSymbolicLink"))) {
      return FileType.SYMBOLIC_LINK.modeBits() | 0777;
    }
    return Boolean.TRUE.equals(facts.get("isDirectory"))
        ? FileType.DIRECTORY.modeBits() | 0755
        : FileType.FILE.modeBits() | 0644;
  }

  private static long sectors(long size) {
    return (size + SECTOR_BYTES - 1) / SECTOR_BYTES;
  }

  private static long number(Map<String, Object> facts, String name, long otherwise) {
    return facts.get(name) instanceof Number number ? number.longValue() : otherwise;
  }

  private static Instant time(Map<String, Object> facts, String name, Instant otherwise) {
    return facts.get(name) instanceof FileTime time ? time.toInstant() : otherwise;
  }
}
