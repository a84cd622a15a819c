package dev.gyre.loop.nio;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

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
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** File operations on any {@link FileSystem}, with descriptors of its own and POSIX's errors. */
public final class NioFiles implements FileBackend {
  private static final String TEMP_LETTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

  private final FileSystem fileSystem;
  private final NioDescriptors descriptors;
  private @Nullable NioWatches watches;

  /** Descriptors 0 to 2 are the process's standard streams if this is the default file system. */
  public NioFiles(FileSystem fileSystem) {
    this.fileSystem = fileSystem;
    this.descriptors = new NioDescriptors(fileSystem.equals(FileSystems.getDefault()));
  }

  private interface Step<T> {
    T take() throws IOException;
  }

  private interface Action {
    void take() throws IOException;
  }

  /** Fails the operation under way, which {@link #get} then names in the error. */
  static SystemException refusal(ErrorCode code) {
    return new SystemException(code, "");
  }

  private <T> T get(FileOperation<?> operation, Step<T> step) {
    try {
      return step.take();
    } catch (SystemException e) {
      throw operation.failure(e.code());
    } catch (IOException
        | UnsupportedOperationException
        | IllegalArgumentException
        | IllegalStateException
        | DirectoryIteratorException e) {
      SystemException failure = operation.failure(NioFileErrors.codeOf(e, operation, fileSystem));
      failure.addSuppressed(e);
      throw failure;
    }
  }

  private void run(FileOperation<?> operation, Action action) {
    get(
        operation,
        () -> {
          action.take();
          return true;
        });
  }

  /** Java reads an empty path as the working directory, and forgets a trailing slash. */
  private Path path(String text) {
    if (text.isEmpty()) {
      throw refusal(ErrorCode.ENOENT);
    }
    Path path = NioNames.toPath(fileSystem, text).toAbsolutePath();
    if (text.endsWith("/") && Files.exists(path) && !Files.isDirectory(path)) {
      throw refusal(ErrorCode.ENOTDIR);
    }
    return path;
  }

  private Path path(FileTarget target) {
    return target instanceof FileTarget.Descriptor open
        ? descriptors.get(open.fd()).currentPath()
        : path(((FileTarget.Named) target).path());
  }

  private static LinkOption[] links(FileTarget target) {
    return target instanceof FileTarget.Named named && !named.followLink()
        ? new LinkOption[] {NOFOLLOW_LINKS}
        : new LinkOption[0];
  }

  @Override
  public int open(Open open) {
    return get(
        open,
        () -> descriptors.add(NioOpenFile.open(path(open.path()), open.flags(), open.mode())));
  }

  @Override
  public void close(Close close) {
    run(close, () -> descriptors.remove(close.fd()).close());
  }

  @Override
  public int read(Read read) {
    return get(read, () -> descriptors.get(read.fd()).read(read.buffers(), read.position()));
  }

  @Override
  public int write(Write write) {
    return get(write, () -> descriptors.get(write.fd()).write(write.buffers(), write.position()));
  }

  @Override
  public long sendFile(SendFile send) {
    return get(
        send,
        () ->
            NioCopies.pump(
                descriptors.get(send.fromFd()),
                descriptors.get(send.toFd()),
                send.position(),
                send.length()));
  }

  @Override
  public void truncate(Truncate truncate) {
    run(truncate, () -> descriptors.get(truncate.fd()).truncate(truncate.length()));
  }

  @Override
  public void sync(Sync sync) {
    run(sync, () -> descriptors.get(sync.fd()).sync(sync.dataOnly()));
  }

  @Override
  public FileStats stat(Stat stat) {
    FileTarget target = stat.target();
    return get(
        stat,
        () ->
            target instanceof FileTarget.Descriptor open
                ? descriptors.get(open.fd()).stat()
                : NioAttributes.stat(path(target), links(target)));
  }

  @Override
  public VolumeStats statVolume(StatVolume stat) {
    return get(stat, () -> NioAttributes.statVolume(path(stat.path())));
  }

  @Override
  public void access(Access access) {
    AccessMode[] modes =
        Arrays.stream(AccessMode.values())
            .filter(mode -> (access.mode() & bitOf(mode)) != 0)
            .toArray(AccessMode[]::new);
    run(access, () -> fileSystem.provider().checkAccess(path(access.path()), modes));
  }

  private static int bitOf(AccessMode mode) {
    return switch (mode) {
      case READ -> 4;
      case WRITE -> 2;
      case EXECUTE -> 1;
    };
  }

  @Override
  public void changeMode(ChangeMode change) {
    FileTarget target = change.target();
    run(change, () -> NioAttributes.changeMode(path(target), change.mode(), links(target)));
  }

  @Override
  public void changeOwner(ChangeOwner change) {
    FileTarget target = change.target();
    run(
        change,
        () -> NioAttributes.changeOwner(path(target), change.uid(), change.gid(), links(target)));
  }

  @Override
  public void changeTimes(ChangeTimes change) {
    FileTarget target = change.target();
    run(
        change,
        () ->
            Files.getFileAttributeView(path(target), BasicFileAttributeView.class, links(target))
                .setTimes(
                    FileTime.from(change.modified()), FileTime.from(change.accessed()), null));
  }

  @Override
  public void rename(Rename rename) {
    run(
        rename,
        () -> {
          Path from = path(rename.from());
          Path to = path(rename.to());
          Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
          descriptors.renamed(from, to);
        });
  }

  @Override
  public void unlink(Unlink unlink) {
    run(unlink, () -> delete(path(unlink.path()), /* directory= */ false));
  }

  @Override
  public void removeDirectory(RemoveDirectory remove) {
    run(remove, () -> delete(path(remove.path()), /* directory= */ true));
  }

  private static void delete(Path path, boolean directory) throws IOException {
    if (Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS).isDirectory()
        != directory) {
      throw refusal(directory ? ErrorCode.ENOTDIR : ErrorCode.EISDIR);
    }
    Files.delete(path);
  }

  @Override
  public void hardLink(HardLink link) {
    run(link, () -> Files.createLink(path(link.path()), path(link.existing())));
  }

  @Override
  public void symbolicLink(SymbolicLink link) {
    run(
        link,
        () ->
            Files.createSymbolicLink(
                path(link.path()), NioNames.toPath(fileSystem, link.content())));
  }

  @Override
  public String readLink(ReadLink link) {
    return get(link, () -> NioNames.toName(Files.readSymbolicLink(path(link.path()))));
  }

  @Override
  public String realPath(RealPath real) {
    return get(real, () -> NioNames.toName(path(real.path()).toRealPath()));
  }

  @Override
  public void copyFile(CopyFile copy) {
    run(copy, () -> NioCopies.copy(path(copy.from()), path(copy.to()), copy.flags()));
  }

  @Override
  public void makeDirectory(MakeDirectory make) {
    run(make, () -> makeDirectory(make.path(), make.mode()));
  }

  private String makeDirectory(String name, int mode) throws IOException {
    Path path = name.isEmpty() ? path(name) : NioNames.toPath(fileSystem, name);
    Files.createDirectory(path, NioAttributes.creationMode(path, mode));
    return name;
  }

  @Override
  public String makeTempDirectory(MakeTempDirectory make) {
    return get(make, () -> untilNew(() -> makeDirectory(tempName(make.prefix()), 0700)));
  }

  @Override
  public TempFile makeTempFile(MakeTempFile make) {
    return get(
        make,
        () ->
            untilNew(
                () -> {
                  String name = tempName(make.prefix());
                  return new TempFile(
                      name,
                      descriptors.add(NioOpenFile.open(path(name), OpenFlags.parse("wx+"), 0600)));
                }));
  }

  private static <T> T untilNew(Step<T> make) throws IOException {
    while (true) {
      try {
        return make.take();
      } catch (FileAlreadyExistsException taken) {
        // Draw another name.
      }
    }
  }

  private static String tempName(String prefix) {
    var name = new StringBuilder(prefix);
    ThreadLocalRandom.current()
        .ints(FileOperation.TEMP_SUFFIX.length(), 0, TEMP_LETTERS.length())
        .forEach(index -> name.append(TEMP_LETTERS.charAt(index)));
    return name.toString();
  }

  @Override
  public List<DirectoryEntry> scanDirectory(ScanDirectory scan) {
    return get(
        scan,
        () ->
            list(path(scan.path())).stream()
                .map(NioAttributes::entry)
                .sorted(Comparator.comparing(DirectoryEntry::name, FileNames.ORDER))
                .toList());
  }

  static List<Path> list(Path directory) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
      stream.forEach(entries::add);
    }
    return entries;
  }

  @Override
  public int openDirectory(OpenDirectory open) {
    return get(
        open, () -> descriptors.add(NioOpenFile.open(path(open.path()), OpenFlags.DIRECTORY, 0)));
  }

  @Override
  public List<DirectoryEntry> readDirectory(ReadDirectory read) {
    return get(read, () -> descriptors.get(read.fd()).readDirectory(read.limit()));
  }

  @Override
  public synchronized Watch watch(String path, Consumer<FileEvent> listener) {
    try {
      if (watches == null) {
        watches = new NioWatches(fileSystem);
      }
      return watches.watch(path(path), listener);
    } catch (SystemException e) {
      throw new SystemException(e.code(), "watch", path, null);
    } catch (IOException | UnsupportedOperationException | IllegalArgumentException e) {
      throw new SystemException(NioFileErrors.codeOf(e), "watch", path, null);
    }
  }

  /** These descriptors mean nothing to the kernel, so no handle can have taken one over. */
  @Override
  public void disown(int fd) {}

  @Override
  public synchronized void close() {
    try {
      if (watches != null) {
        watches.close();
      }
      descriptors.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
