package dev.gyre.sim.internal.files;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileEvent;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.VolumeStats;
import dev.gyre.loop.spi.AttributeOperation.Access;
import dev.gyre.loop.spi.AttributeOperation.ChangeMode;
import dev.gyre.loop.spi.AttributeOperation.ChangeOwner;
import dev.gyre.loop.spi.AttributeOperation.ChangeTimes;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.AttributeOperation.StatVolume;
import dev.gyre.loop.spi.DescriptorOperation;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DescriptorOperation.SendFile;
import dev.gyre.loop.spi.DescriptorOperation.Sync;
import dev.gyre.loop.spi.DescriptorOperation.Truncate;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.DirectoryOperation.MakeDirectory;
import dev.gyre.loop.spi.DirectoryOperation.MakeTempDirectory;
import dev.gyre.loop.spi.DirectoryOperation.OpenDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ReadDirectory;
import dev.gyre.loop.spi.DirectoryOperation.RemoveDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileBackend;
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
import dev.gyre.sim.internal.files.FileTree.Spot;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A loop's way to its {@link Disk}, which keeps every change in memory. */
public final class PrivateFiles implements FileBackend {
  private static final int COPY_BYTES = 64 * 1024;

  /** What the layer needs from the rest of the simulation. */
  public interface Surroundings {
    /** Hears of each operation just before it takes effect, and may fail it. */
    void before(FileOperation<?> operation);

    void failed(FileOperation<?> operation, ErrorCode code);

    void watchStarted();

    /** That of the process which uses this layer. */
    int umask();

    /** Gives the error that ends the run because this cannot be simulated. */
    Error refuse(String what);
  }

  private final Disk disk;
  private final RealFiles real;
  private final FileTree tree;
  private final Surroundings surroundings;
  private final OpenFiles open;

  /** Files are numbered from {@code firstDescriptor}, since a process starts with those below. */
  public PrivateFiles(Disk disk, Surroundings surroundings, int firstDescriptor) {
    this.disk = disk;
    this.surroundings = surroundings;
    real = disk.real;
    tree = disk.tree;
    open = new OpenFiles(disk, surroundings::refuse, surroundings::umask, firstDescriptor);
  }

  public Leftovers leftovers() {
    return new Leftovers(tree, real);
  }

  /** What an operation acts on, with the path that a descriptor was opened by. */
  public List<String> pathsOf(FileOperation<?> operation) {
    return operation.footprint().targets().stream().map(this::pathOf).toList();
  }

  private String pathOf(FileTarget target) {
    try {
      return target instanceof FileTarget.Named named ? named.path() : open.locate(target).path();
    } catch (SystemException closed) {
      return "a closed file";
    }
  }

  public Reach reachOf(FileOperation<?> operation) {
    return Reach.of(operation, open);
  }

  /** Gives another process what a descriptor stands for, position and all. */
  public void share(int fd, PrivateFiles heir, int as) {
    heir.open.put(as, open.file(fd));
  }

  /** Makes the name of a Unix domain socket, and gives its path with links resolved. */
  public String createSocket(String path) {
    Spot spot = tree.locate(path, false);
    tree.create(spot, FileType.SOCKET, open.masked(0777));
    return spot.path();
  }

  /** Resolves the name of a Unix domain socket. One of the real machine's is refused. */
  public String findSocket(String path) {
    Spot spot = tree.locate(path, true);
    if (spot.existing().type == FileType.SOCKET && spot.existing().realPath != null) {
      throw surroundings.refuse("a connection to the outside socket without --real-host " + path);
    }
    return spot.path();
  }

  private <T> T get(FileOperation<?> operation, Supplier<T> step) {
    try {
      surroundings.before(operation);
      synchronized (tree) {
        return step.get();
      }
    } catch (SystemException failure) {
      surroundings.failed(operation, failure.code());
      throw operation.failure(failure.code());
    }
  }

  private void run(FileOperation<?> operation, Runnable step) {
    get(
        operation,
        () -> {
          step.run();
          return true;
        });
  }

  private Inode existing(String path) {
    return tree.locate(path, true).existing();
  }

  private void changeAttributes(FileOperation<?> operation, Consumer<Inode> change) {
    run(
        operation,
        () -> {
          Spot spot = open.locate(operation.footprint().targets().get(0));
          real.user.requireOwner(spot.existing());
          change.accept(spot.existing());
          spot.existing().changed = tree.now();
          disk.watches.changed(spot);
        });
  }

  @Override
  public int open(Open request) {
    return get(
        request, () -> open.number(open.openFile(request.path(), request.flags(), request.mode())));
  }

  @Override
  public void close(Close close) {
    run(close, () -> open.close(close.fd()));
  }

  @Override
  public int read(Read read) {
    return get(read, () -> open.file(read.fd()).read(read.buffers(), read.position()));
  }

  @Override
  public int write(Write write) {
    return get(write, () -> write(open.file(write.fd()), write.buffers(), write.position()));
  }

  private int write(OpenFile file, List<ByteBuffer> buffers, long position) {
    int count = file.write(buffers, position);
    open.modified(file);
    return count;
  }

  @Override
  public long sendFile(SendFile send) {
    return get(
        send,
        () -> {
          ByteBuffer buffer = ByteBuffer.allocate(COPY_BYTES);
          long sent = 0;
          do {
            buffer.limit((int) Math.min(COPY_BYTES, send.length() - sent));
            buffer.limit(open.file(send.fromFd()).read(List.of(buffer), send.position() + sent));
            sent +=
                write(
                    open.file(send.toFd()), List.of(buffer), DescriptorOperation.CURRENT_POSITION);
          } while (buffer.hasRemaining());
          return sent;
        });
  }

  @Override
  public void truncate(Truncate truncate) {
    run(
        truncate,
        () -> {
          OpenFile file = open.file(truncate.fd());
          if (!file.isWritable() || file.inode.type != FileType.FILE || truncate.length() < 0) {
            throw FileTree.error(ErrorCode.EINVAL);
          }
          disk.unsynced.resize(file.spot, truncate.length());
          open.modified(file);
        });
  }

  @Override
  public void sync(Sync sync) {
    run(sync, () -> disk.unsynced.sync(open.file(sync.fd()).inode));
  }

  @Override
  public FileStats stat(Stat stat) {
    return get(stat, () -> open.locate(stat.target()).existing().stats());
  }

  @Override
  public VolumeStats statVolume(StatVolume stat) {
    return get(
        stat, () -> real.volume(Objects.requireNonNullElse(existing(stat.path()).realPath, "/")));
  }

  @Override
  public void access(Access access) {
    run(access, () -> real.user.require(existing(access.path()), access.mode()));
  }

  @Override
  public void changeMode(ChangeMode change) {
    changeAttributes(change, inode -> inode.permissions = change.mode() & 07777);
  }

  @Override
  public void changeOwner(ChangeOwner change) {
    changeAttributes(
        change,
        inode -> {
          long uid = change.uid() == -1 ? inode.uid : Integer.toUnsignedLong(change.uid());
          if (uid != inode.uid && real.user.uid() != 0) {
            throw FileTree.error(ErrorCode.EPERM);
          }
          inode.uid = uid;
          inode.gid = change.gid() == -1 ? inode.gid : Integer.toUnsignedLong(change.gid());
        });
  }

  @Override
  public void changeTimes(ChangeTimes change) {
    changeAttributes(
        change,
        inode -> {
          inode.accessed = change.accessed();
          inode.modified = change.modified();
        });
  }

  @Override
  public void rename(Rename rename) {
    run(
        rename,
        () -> tree.move(tree.locate(rename.from(), false), tree.locate(rename.to(), false)));
  }

  @Override
  public void unlink(Unlink unlink) {
    run(unlink, () -> tree.remove(tree.locate(unlink.path(), false), /* directory= */ false));
  }

  @Override
  public void hardLink(HardLink link) {
    run(
        link,
        () ->
            tree.link(
                tree.locate(link.path(), false), tree.locate(link.existing(), false).existing()));
  }

  @Override
  public void symbolicLink(SymbolicLink link) {
    run(
        link,
        () -> {
          Spot spot = tree.locate(link.path(), false);
          tree.create(spot, FileType.SYMBOLIC_LINK, 0777).linkText = link.content();
        });
  }

  @Override
  public String readLink(ReadLink link) {
    return get(
        link,
        () -> {
          Inode inode = tree.locate(link.path(), false).existing();
          if (inode.type != FileType.SYMBOLIC_LINK) {
            throw FileTree.error(ErrorCode.EINVAL);
          }
          return inode.linkText;
        });
  }

  @Override
  public String realPath(RealPath resolve) {
    return get(
        resolve,
        () -> {
          Spot spot = tree.locate(resolve.path(), true);
          return spot.existing().equals(spot.parent()) ? "/" : spot.path();
        });
  }

  @Override
  public void copyFile(CopyFile copy) {
    run(
        copy,
        () -> {
          Inode source = open.openFile(copy.from(), OpenFlags.READ_ONLY, 0).inode;
          if (source.isDirectory()) {
            throw FileTree.error(ErrorCode.EISDIR);
          } else if ((copy.flags() & CopyFile.CLONE_ONLY) != 0) {
            throw FileTree.error(ErrorCode.ENOTSUP);
          }
          int exclusive = (copy.flags() & CopyFile.EXCLUSIVE) != 0 ? OpenFlags.EXCLUSIVE : 0;
          OpenFile target =
              open.openFile(copy.to(), OpenFlags.WRITE_ONLY | OpenFlags.CREATE | exclusive, 0600);
          disk.unsynced.copy(target.spot, source.content);
          if (real.user.uid() == 0) {
            target.inode.uid = source.uid;
            target.inode.gid = source.gid;
          }
          target.inode.permissions =
              CopyFile.modeOfCopy(
                  source.permissions,
                  target.inode.uid == source.uid,
                  target.inode.gid == source.gid);
          open.modified(target);
        });
  }

  @Override
  public TempFile makeTempFile(MakeTempFile make) {
    return get(
        make,
        () -> {
          String name = disk.unusedName(make.prefix());
          return new TempFile(name, open.number(open.openFile(name, OpenFlags.parse("wx+"), 0600)));
        });
  }

  @Override
  public void makeDirectory(MakeDirectory make) {
    run(
        make,
        () ->
            tree.create(
                tree.locate(make.path(), false), FileType.DIRECTORY, open.masked(make.mode())));
  }

  @Override
  public String makeTempDirectory(MakeTempDirectory make) {
    return get(
        make,
        () -> {
          String name = disk.unusedName(make.prefix());
          tree.create(tree.locate(name, false), FileType.DIRECTORY, open.masked(0700));
          return name;
        });
  }

  @Override
  public void removeDirectory(RemoveDirectory remove) {
    run(remove, () -> tree.remove(tree.locate(remove.path(), false), /* directory= */ true));
  }

  @Override
  public List<DirectoryEntry> scanDirectory(ScanDirectory scan) {
    return get(scan, () -> tree.list(open.openFile(scan.path(), OpenFlags.DIRECTORY, 0).inode));
  }

  @Override
  public int openDirectory(OpenDirectory directory) {
    return get(
        directory,
        () -> {
          OpenFile file = open.openFile(directory.path(), OpenFlags.DIRECTORY, 0);
          file.unreadEntries.addAll(tree.list(file.inode));
          return open.number(file);
        });
  }

  @Override
  public List<DirectoryEntry> readDirectory(ReadDirectory read) {
    return get(
        read,
        () -> {
          ArrayDeque<DirectoryEntry> unread = open.file(read.fd()).unreadEntries;
          return Stream.generate(unread::remove)
              .limit(Math.min(read.limit(), unread.size()))
              .toList();
        });
  }

  @Override
  public Watch watch(String path, Consumer<FileEvent> listener) {
    surroundings.watchStarted();
    try {
      return disk.watches.add(tree.locate(path, true), listener);
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), "watch", path, null);
    }
  }

  /** These descriptors mean nothing to the kernel, so no handle can have taken one over. */
  @Override
  public void disown(int fd) {}

  @Override
  public void close() {
    open.closeAll();
  }
}
