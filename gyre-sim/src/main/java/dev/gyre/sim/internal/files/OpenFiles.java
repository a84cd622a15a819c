package dev.gyre.sim.internal.files;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileType;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.OpenFlags;
import dev.gyre.sim.internal.files.FileTree.Spot;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;

/** A loop's descriptors, and the rules for opening a file. */
final class OpenFiles {
  private static final Pattern STREAMS = Pattern.compile("/dev/(std(in|out|err)|fd/.*)");

  private final Disk disk;
  private final FileTree tree;
  private final Function<String, Error> refusal;
  private final IntSupplier umask;
  private final int firstDescriptor;
  private final Map<Integer, OpenFile> open = new HashMap<>();
  private boolean closed;

  OpenFiles(Disk disk, Function<String, Error> refusal, IntSupplier umask, int firstDescriptor) {
    this.umask = umask;
    this.disk = disk;
    this.tree = disk.tree;
    this.refusal = refusal;
    this.firstDescriptor = firstDescriptor;
  }

  /** The mode that something new gets. */
  int masked(int mode) {
    return mode & ~umask.getAsInt();
  }

  void put(int fd, OpenFile file) {
    open.put(fd, file);
  }

  void close(int fd) {
    open.remove(fd, file(fd));
  }

  void closeAll() {
    closed = true;
    open.clear();
  }

  Spot locate(FileTarget target) {
    return target instanceof FileTarget.Named named
        ? tree.locate(named.path(), named.followLink())
        : file(((FileTarget.Descriptor) target).fd()).spot;
  }

  OpenFile file(int fd) {
    OpenFile file = open.get(fd);
    if (file == null) {
      throw FileTree.error(ErrorCode.EBADF);
    }
    return file;
  }

  int number(OpenFile file) {
    int fd = firstDescriptor;
    while (open.putIfAbsent(fd, file) != null) {
      fd++;
    }
    return fd;
  }

  OpenFile openFile(String path, int flags, int mode) {
    boolean creates = (flags & OpenFlags.CREATE) != 0;
    boolean exclusive = creates && (flags & OpenFlags.EXCLUSIVE) != 0;
    if (closed) {
      throw FileTree.error(ErrorCode.ECANCELED);
    } else if (STREAMS.matcher(path).matches()) {
      throw refusal.apply("the device " + path);
    }
    Spot spot = tree.locate(path, !exclusive && (flags & OpenFlags.NO_FOLLOW) == 0);
    if (exclusive || (creates && spot.inode() == null)) {
      if (path.endsWith("/")) {
        throw FileTree.error(ErrorCode.EISDIR);
      }
      Inode made = tree.create(spot, FileType.FILE, masked(mode));
      return new OpenFile(
          new Spot(spot.parent(), spot.name(), spot.path(), made), flags, disk.unsynced);
    }
    requireOpenable(spot, flags);
    OpenFile file = new OpenFile(spot, flags, disk.unsynced);
    if ((flags & OpenFlags.TRUNCATE) != 0 && file.inode.type == FileType.FILE) {
      disk.unsynced.resize(spot, 0);
      modified(file);
    }
    return file;
  }

  private void requireOpenable(Spot spot, int flags) {
    Inode inode = spot.existing();
    boolean writes = OpenFlags.writes(flags & ~OpenFlags.CREATE);
    if (inode.type == FileType.SYMBOLIC_LINK) {
      throw FileTree.error(ErrorCode.ELOOP);
    } else if ((flags & OpenFlags.DIRECTORY) != 0 && !inode.isDirectory()) {
      throw FileTree.error(ErrorCode.ENOTDIR);
    } else if (inode.isDirectory() && OpenFlags.writes(flags)) {
      throw FileTree.error(ErrorCode.EISDIR);
    } else if (inode.type == FileType.SOCKET) {
      throw FileTree.error(ErrorCode.ENXIO);
    } else if (!inode.isDirectory()
        && inode.type != FileType.FILE
        && !spot.path().equals("/dev/null")) {
      throw refusal.apply("the device or named pipe " + spot.path());
    }
    disk.real.user.require(
        inode, (OpenFlags.reads(flags) ? User.READ : 0) | (writes ? User.WRITE : 0));
  }

  void modified(OpenFile file) {
    file.inode.modify(tree.now());
    disk.watches.changed(file.spot);
  }
}
