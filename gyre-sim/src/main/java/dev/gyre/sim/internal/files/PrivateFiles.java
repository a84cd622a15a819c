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
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Reads the real files, and keeps every change in memory, where only this run sees it. */
public final class PrivateFiles implements FileBackend {
  private static final int FIRST_DESCRIPTOR = 3;
  private static final int COPY_BYTES = 64 * 1024;
  private static final int LETTERS_AND_DIGITS = 36;

  /** What the layer needs from the rest of the simulation. */
  public interface Surroundings {
    Instant now();

    /** Hears of each operation just before it takes effect, and may fail it. */
    void before(FileOperation<?> operation);

    void failed(FileOperation<?> operation, ErrorCode code);

    void watchStarted();

    /** Gives the error that ends the run because this cannot be simulated. */
    Error refuse(String what);
  }

  private final RealFiles real;
  private final Surroundings surroundings;
  private final RandomGenerator random;
  private final Watches watches = new Watches();
  private final FileTree tree;
  private final Map<Integer, OpenFile> open = new HashMap<>();
  private boolean closed;

  public PrivateFiles(RealFiles real, Surroundings surroundings, RandomGenerator random) {
    this.real = real;
    this.surroundings = surroundings;
    this.random = random;
    tree = new FileTree(real, surroundings::now, watches);
  }

  public Leftovers leftovers() {
    return new Leftovers(tree, real);
  }

  public Reach reachOf(FileOperation<?> operation) {
    FileOperation.Footprint footprint = operation.footprint();
    boolean onlyMoves =
        operation instanceof Read
            || operation instanceof ReadDirectory
            || operation instanceof Close;
    Reach reach = new Reach(footprint.changes() && !onlyMoves, footprint.changes());
    for (FileTarget target : footprint.targets()) {
      if (target instanceof FileTarget.Descriptor descriptor) {
        reach.descriptors.add(descriptor.fd());
      } else {
        // As spelled too: the way there may be missing yet, or lead through a link that changes.
        reach.paths.add(target.toString().replaceFirst("/*$", "/"));
      }
      try {
        Spot spot = locate(target);
        if (target instanceof FileTarget.Named) {
          reach.paths.add(spot.path() + "/");
        }
        reach.inodes.add(spot.existing());
      } catch (SystemException missing) {
        // Its name is all that it can touch.
      }
    }
    return reach;
  }

  /** Makes the name of a Unix domain socket, and gives its path with links resolved. */
  public String createSocket(String path) {
    Spot spot = tree.locate(path, false);
    tree.create(spot, FileType.SOCKET, 0777);
    return spot.path();
  }

  /** Resolves the name of a Unix domain socket. One of the real machine's is refused. */
  public String findSocket(String path) {
    Spot spot = tree.locate(path, true);
    if (spot.existing().type == FileType.SOCKET && spot.existing().realPath != null) {
      throw surroundings.refuse("a connection to the outside socket " + path);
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

  private Spot locate(FileTarget target) {
    return target instanceof FileTarget.Named named
        ? tree.locate(named.path(), named.followLink())
        : file(((FileTarget.Descriptor) target).fd()).spot;
  }

  private Inode existing(String path) {
    return tree.locate(path, true).existing();
  }

  private OpenFile file(int fd) {
    OpenFile file = open.get(fd);
    if (file == null) {
      throw FileTree.error(ErrorCode.EBADF);
    }
    return file;
  }

  private int number(OpenFile file) {
    int fd = FIRST_DESCRIPTOR;
    while (open.putIfAbsent(fd, file) != null) {
      fd++;
    }
    return fd;
  }

  private OpenFile openFile(String path, int flags, int mode) {
    boolean creates = (flags & OpenFlags.CREATE) != 0;
    boolean exclusive = creates && (flags & OpenFlags.EXCLUSIVE) != 0;
    if (closed) {
      throw FileTree.error(ErrorCode.ECANCELED);
    } else if (path.matches("/dev/(std(in|out|err)|fd/.*)")) {
      throw surroundings.refuse("the device " + path);
    }
    Spot spot = tree.locate(path, !exclusive && (flags & OpenFlags.NO_FOLLOW) == 0);
    if (exclusive || (creates && spot.inode() == null)) {
      if (path.endsWith("/")) {
        throw FileTree.error(ErrorCode.EISDIR);
      }
      Inode made = tree.create(spot, FileType.FILE, mode);
      return new OpenFile(new Spot(spot.parent(), spot.name(), spot.path(), made), flags);
    }
    requireOpenable(spot, flags);
    OpenFile file = new OpenFile(spot, flags);
    if ((flags & OpenFlags.TRUNCATE) != 0 && file.inode.type == FileType.FILE) {
      file.inode.content.resize(0);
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
      throw surroundings.refuse("the device or named pipe " + spot.path());
    }
    real.user.require(inode, (OpenFlags.reads(flags) ? User.READ : 0) | (writes ? User.WRITE : 0));
  }

  private void modified(OpenFile file) {
    file.inode.modify(surroundings.now());
    watches.changed(file.spot);
  }

  private void changeAttributes(FileOperation<?> operation, Consumer<Inode> change) {
    run(
        operation,
        () -> {
          Spot spot = locate(operation.footprint().targets().get(0));
          real.user.requireOwner(spot.existing());
          change.accept(spot.existing());
          spot.existing().changed = surroundings.now();
          watches.changed(spot);
        });
  }

  private String unusedName(String prefix) {
    StringBuilder name = new StringBuilder(prefix);
    random
        .ints(FileOperation.TEMP_SUFFIX.length(), 0, LETTERS_AND_DIGITS)
        .forEach(digit -> name.append(Character.forDigit(digit, LETTERS_AND_DIGITS)));
    return tree.locate(name.toString(), false).inode() == null
        ? name.toString()
        : unusedName(prefix);
  }

  @Override
  public int open(Open open) {
    return get(open, () -> number(openFile(open.path(), open.flags(), open.mode())));
  }

  @Override
  public void close(Close close) {
    run(close, () -> open.remove(close.fd(), file(close.fd())));
  }

  @Override
  public int read(Read read) {
    return get(read, () -> file(read.fd()).read(read.buffers(), read.position()));
  }

  @Override
  public int write(Write write) {
    return get(write, () -> write(file(write.fd()), write.buffers(), write.position()));
  }

  private int write(OpenFile file, List<ByteBuffer> buffers, long position) {
    int count = file.write(buffers, position);
    modified(file);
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
            buffer.limit(file(send.fromFd()).read(List.of(buffer), send.position() + sent));
            sent += write(file(send.toFd()), List.of(buffer), DescriptorOperation.CURRENT_POSITION);
          } while (buffer.hasRemaining());
          return sent;
        });
  }

  @Override
  public void truncate(Truncate truncate) {
    run(
        truncate,
        () -> {
          OpenFile file = file(truncate.fd());
          if (!file.isWritable() || file.inode.type != FileType.FILE || truncate.length() < 0) {
            throw FileTree.error(ErrorCode.EINVAL);
          }
          file.inode.content.resize(truncate.length());
          modified(file);
        });
  }

  @Override
  public void sync(Sync sync) {
    run(sync, () -> file(sync.fd()));
  }

  @Override
  public FileStats stat(Stat stat) {
    return get(stat, () -> locate(stat.target()).existing().stats());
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
          Inode source = openFile(copy.from(), OpenFlags.READ_ONLY, 0).inode;
          if (source.isDirectory()) {
            throw FileTree.error(ErrorCode.EISDIR);
          } else if ((copy.flags() & CopyFile.CLONE_ONLY) != 0) {
            throw FileTree.error(ErrorCode.ENOTSUP);
          }
          int exclusive = (copy.flags() & CopyFile.EXCLUSIVE) != 0 ? OpenFlags.EXCLUSIVE : 0;
          OpenFile target =
              openFile(copy.to(), OpenFlags.WRITE_ONLY | OpenFlags.CREATE | exclusive, 0600);
          target.inode.content.replaceWith(source.content);
          if (real.user.uid() == 0) {
            target.inode.uid = source.uid;
            target.inode.gid = source.gid;
          }
          target.inode.permissions =
              CopyFile.modeOfCopy(
                  source.permissions,
                  target.inode.uid == source.uid,
                  target.inode.gid == source.gid);
          modified(target);
        });
  }

  @Override
  public TempFile makeTempFile(MakeTempFile make) {
    return get(
        make,
        () -> {
          String name = unusedName(make.prefix());
          return new TempFile(name, number(openFile(name, OpenFlags.parse("wx+"), 0600)));
        });
  }

  @Override
  public void makeDirectory(MakeDirectory make) {
    run(make, () -> tree.create(tree.locate(make.path(), false), FileType.DIRECTORY, make.mode()));
  }

  @Override
  public String makeTempDirectory(MakeTempDirectory make) {
    return get(
        make,
        () -> {
          String name = unusedName(make.prefix());
          tree.create(tree.locate(name, false), FileType.DIRECTORY, 0700);
          return name;
        });
  }

  @Override
  public void removeDirectory(RemoveDirectory remove) {
    run(remove, () -> tree.remove(tree.locate(remove.path(), false), /* directory= */ true));
  }

  @Override
  public List<DirectoryEntry> scanDirectory(ScanDirectory scan) {
    return get(scan, () -> tree.list(openFile(scan.path(), OpenFlags.DIRECTORY, 0).inode));
  }

  @Override
  public int openDirectory(OpenDirectory directory) {
    return get(
        directory,
        () -> {
          OpenFile file = openFile(directory.path(), OpenFlags.DIRECTORY, 0);
          file.unreadEntries.addAll(tree.list(file.inode));
          return number(file);
        });
  }

  @Override
  public List<DirectoryEntry> readDirectory(ReadDirectory read) {
    return get(
        read,
        () -> {
          ArrayDeque<DirectoryEntry> unread = file(read.fd()).unreadEntries;
          return Stream.generate(unread::remove)
              .limit(Math.min(read.limit(), unread.size()))
              .toList();
        });
  }

  @Override
  public Watch watch(String path, Consumer<FileEvent> listener) {
    surroundings.watchStarted();
    try {
      return watches.add(tree.locate(path, true), listener);
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), "watch", path, null);
    }
  }

  /** These descriptors mean nothing to the kernel, so no handle can have taken one over. */
  @Override
  public void disown(int fd) {}

  @Override
  public void close() {
    closed = true;
    open.clear();
  }
}
