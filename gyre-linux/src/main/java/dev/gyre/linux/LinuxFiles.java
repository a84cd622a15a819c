package dev.gyre.linux;

import static dev.gyre.linux.FileFacts.AT_FDCWD;
import static dev.gyre.linux.FileFacts.AT_SYMLINK_NOFOLLOW;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileEvent;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.VolumeStats;
import dev.gyre.loop.spi.AttributeOperation.Access;
import dev.gyre.loop.spi.AttributeOperation.ChangeMode;
import dev.gyre.loop.spi.AttributeOperation.ChangeOwner;
import dev.gyre.loop.spi.AttributeOperation.ChangeTimes;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.AttributeOperation.StatVolume;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DescriptorOperation.SendFile;
import dev.gyre.loop.spi.DescriptorOperation.Sync;
import dev.gyre.loop.spi.DescriptorOperation.Truncate;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.DirectoryOperation.MakeDirectory;
import dev.gyre.loop.spi.DirectoryOperation.MakeTempDirectory;
import dev.gyre.loop.spi.DirectoryOperation.OpenDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ReadDirectory;
import dev.gyre.loop.spi.DirectoryOperation.RemoveDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.NameOperation.HardLink;
import dev.gyre.loop.spi.NameOperation.MakeTempFile;
import dev.gyre.loop.spi.NameOperation.ReadLink;
import dev.gyre.loop.spi.NameOperation.RealPath;
import dev.gyre.loop.spi.NameOperation.Rename;
import dev.gyre.loop.spi.NameOperation.SymbolicLink;
import dev.gyre.loop.spi.NameOperation.TempFile;
import dev.gyre.loop.spi.NameOperation.Unlink;
import dev.gyre.loop.spi.OpenFlags;
import java.lang.foreign.MemorySegment;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** File operations as Linux's system calls, on the process's own descriptors. */
final class LinuxFiles implements FileBackend {
  static final int O_CLOEXEC = 0x80000;
  private static final int PATH_MAX = 4096;
  private static final boolean ARM = "aarch64".equals(System.getProperty("os.arch"));

  /** Shared by all loops, because one may close what another opened. */
  private static final Map<Integer, LinuxFiles> OWNERS = new ConcurrentHashMap<>();

  private volatile boolean closed;
  private @Nullable Inotify inotify;

  static int open(FileFrame frame, String path, int flags, int mode) {
    requireSpareDescriptor(frame);
    return (int)
        frame.call(FileSyscall.OPEN, frame.path(path), nativeFlags(flags) | O_CLOEXEC, mode);
  }

  private static void requireSpareDescriptor(FileFrame frame) {
    if (!DescriptorReserve.allows(1)) {
      throw frame.failure(ErrorCode.EMFILE);
    }
  }

  /** Three flags have other numbers on aarch64. */
  private static int nativeFlags(int flags) {
    if (!ARM) {
      return flags;
    }
    return (flags & ~(OpenFlags.DIRECTORY | OpenFlags.NO_FOLLOW | OpenFlags.DIRECT))
        | ((flags & OpenFlags.DIRECTORY) == 0 ? 0 : 0x4000)
        | ((flags & OpenFlags.NO_FOLLOW) == 0 ? 0 : 0x8000)
        | ((flags & OpenFlags.DIRECT) == 0 ? 0 : 0x10000);
  }

  private int own(FileFrame frame, int fd) {
    OWNERS.put(fd, this);
    if (closed) { // The loop closed while a pool thread was opening.
      release(frame, fd);
      throw frame.failure(ErrorCode.ECANCELED);
    }
    return fd;
  }

  private void release(FileFrame frame, int fd) {
    if (OWNERS.remove(fd, this)) {
      frame.attempt(FileSyscall.CLOSE, fd);
    }
  }

  private static void call(FileOperation<?> operation, CFunction syscall, long... arguments) {
    try (var frame = new FileFrame(operation)) {
      frame.call(syscall, arguments);
    }
  }

  private static void call(FileOperation<?> operation, CFunction syscall, String path, int mode) {
    try (var frame = new FileFrame(operation)) {
      frame.call(syscall, frame.path(path), mode);
    }
  }

  private static void call(FileOperation<?> operation, CFunction syscall, String from, String to) {
    try (var frame = new FileFrame(operation)) {
      frame.call(syscall, frame.path(from), frame.path(to));
    }
  }

  @Override
  public int open(Open open) {
    try (var frame = new FileFrame(open)) {
      return own(frame, open(frame, open.path(), open.flags(), open.mode()));
    }
  }

  @Override
  public void close(Close close) {
    disown(close.fd());
    call(close, FileSyscall.CLOSE, close.fd());
  }

  @Override
  public int read(Read read) {
    return FileTransfers.read(read);
  }

  @Override
  public int write(Write write) {
    return FileTransfers.write(write);
  }

  @Override
  public long sendFile(SendFile send) {
    return FileTransfers.sendFile(send);
  }

  @Override
  public void truncate(Truncate truncate) {
    call(truncate, FileSyscall.FTRUNCATE, truncate.fd(), truncate.length());
  }

  @Override
  public void sync(Sync sync) {
    call(sync, sync.dataOnly() ? FileSyscall.FDATASYNC : FileSyscall.FSYNC, sync.fd());
  }

  @Override
  public FileStats stat(Stat stat) {
    try (var frame = new FileFrame(stat)) {
      return FileFacts.stat(frame, stat.target());
    }
  }

  @Override
  public VolumeStats statVolume(StatVolume stat) {
    try (var frame = new FileFrame(stat)) {
      return FileFacts.statVolume(frame, stat.path());
    }
  }

  @Override
  public void access(Access access) {
    call(access, FileSyscall.ACCESS, access.path(), access.mode());
  }

  @Override
  public void changeMode(ChangeMode change) {
    try (var frame = new FileFrame(change)) {
      if (change.target() instanceof FileTarget.Named named) {
        frame.call(
            FileSyscall.FCHMODAT, AT_FDCWD, frame.path(named.path()), change.mode(), follow(named));
      } else {
        frame.call(FileSyscall.FCHMOD, fd(change.target()), change.mode());
      }
    }
  }

  @Override
  public void changeOwner(ChangeOwner change) {
    try (var frame = new FileFrame(change)) {
      if (change.target() instanceof FileTarget.Named named) {
        CFunction chown = named.followLink() ? FileSyscall.CHOWN : FileSyscall.LCHOWN;
        frame.call(chown, frame.path(named.path()), change.uid(), change.gid());
      } else {
        frame.call(FileSyscall.FCHOWN, fd(change.target()), change.uid(), change.gid());
      }
    }
  }

  @Override
  public void changeTimes(ChangeTimes change) {
    try (var frame = new FileFrame(change)) {
      MemorySegment times = frame.allocate(4L * Long.BYTES);
      putTime(times, 0, change.accessed());
      putTime(times, 2, change.modified());
      if (change.target() instanceof FileTarget.Named named) {
        frame.call(
            FileSyscall.UTIMENSAT,
            AT_FDCWD,
            frame.path(named.path()),
            times.address(),
            follow(named));
      } else {
        frame.call(FileSyscall.FUTIMENS, fd(change.target()), times.address());
      }
    }
  }

  private static void putTime(MemorySegment words, int index, Instant time) {
    words.setAtIndex(JAVA_LONG, index, time.getEpochSecond());
    words.setAtIndex(JAVA_LONG, index + 1, time.getNano());
  }

  private static int follow(FileTarget.Named named) {
    return named.followLink() ? 0 : AT_SYMLINK_NOFOLLOW;
  }

  private static int fd(FileTarget target) {
    return ((FileTarget.Descriptor) target).fd();
  }

  @Override
  public void rename(Rename rename) {
    call(rename, FileSyscall.RENAME, rename.from(), rename.to());
  }

  @Override
  public void unlink(Unlink unlink) {
    call(unlink, FileSyscall.UNLINK, unlink.path(), 0);
  }

  @Override
  public void hardLink(HardLink link) {
    call(link, FileSyscall.LINK, link.existing(), link.path());
  }

  @Override
  public void symbolicLink(SymbolicLink link) {
    call(link, FileSyscall.SYMLINK, link.content(), link.path());
  }

  @Override
  public String readLink(ReadLink link) {
    try (var frame = new FileFrame(link)) {
      MemorySegment content = frame.allocate(PATH_MAX);
      long length =
          frame.call(FileSyscall.READLINK, frame.path(link.path()), content.address(), PATH_MAX);
      return FileNames.decode(content.asSlice(0, length).toArray(JAVA_BYTE));
    }
  }

  @Override
  public String realPath(RealPath real) {
    try (var frame = new FileFrame(real)) {
      MemorySegment resolved = frame.allocate(PATH_MAX);
      frame.call(FileSyscall.REALPATH, frame.path(real.path()), resolved.address());
      return FileFrame.nameAt(resolved, 0);
    }
  }

  @Override
  public void copyFile(CopyFile copy) {
    FileTransfers.copyFile(copy);
  }

  @Override
  public TempFile makeTempFile(MakeTempFile make) {
    try (var frame = new FileFrame(make)) {
      requireSpareDescriptor(frame);
      MemorySegment template = frame.text(make.prefix() + FileOperation.TEMP_SUFFIX);
      int fd = own(frame, (int) frame.call(FileSyscall.MKOSTEMP, template.address(), O_CLOEXEC));
      return new TempFile(FileFrame.nameAt(template, 0), fd);
    }
  }

  @Override
  public void makeDirectory(MakeDirectory make) {
    call(make, FileSyscall.MKDIR, make.path(), make.mode());
  }

  @Override
  public String makeTempDirectory(MakeTempDirectory make) {
    try (var frame = new FileFrame(make)) {
      MemorySegment template = frame.text(make.prefix() + FileOperation.TEMP_SUFFIX);
      frame.call(FileSyscall.MKDTEMP, template.address());
      return FileFrame.nameAt(template, 0);
    }
  }

  @Override
  public void removeDirectory(RemoveDirectory remove) {
    call(remove, FileSyscall.RMDIR, remove.path(), 0);
  }

  @Override
  public List<DirectoryEntry> scanDirectory(ScanDirectory scan) {
    try (var frame = new FileFrame(scan)) {
      int fd = open(frame, scan.path(), OpenFlags.DIRECTORY, 0);
      try {
        List<DirectoryEntry> entries = FileFacts.readDirectory(frame, fd, Integer.MAX_VALUE);
        entries.sort(Comparator.comparing(DirectoryEntry::name, FileNames.ORDER));
        return entries;
      } finally {
        frame.attempt(FileSyscall.CLOSE, fd);
      }
    }
  }

  @Override
  public int openDirectory(OpenDirectory open) {
    try (var frame = new FileFrame(open)) {
      return own(frame, open(frame, open.path(), OpenFlags.DIRECTORY, 0));
    }
  }

  @Override
  public List<DirectoryEntry> readDirectory(ReadDirectory read) {
    try (var frame = new FileFrame(read)) {
      return FileFacts.readDirectory(frame, read.fd(), read.limit());
    }
  }

  @Override
  public synchronized Watch watch(String path, Consumer<FileEvent> listener) {
    if (inotify == null) {
      inotify = new Inotify(path);
    }
    return inotify.watch(path, listener);
  }

  @Override
  public void disown(int fd) {
    OWNERS.remove(fd);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (inotify != null) {
      inotify.close();
      inotify = null;
    }
    if (OWNERS.containsValue(this)) {
      try (var frame = new FileFrame(code -> new SystemException(code, "close"))) {
        OWNERS.keySet().forEach(fd -> release(frame, fd));
      }
    }
  }
}
