package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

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
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.NameOperation.HardLink;
import dev.gyre.loop.spi.NameOperation.ReadLink;
import dev.gyre.loop.spi.NameOperation.RealPath;
import dev.gyre.loop.spi.NameOperation.Rename;
import dev.gyre.loop.spi.NameOperation.SymbolicLink;
import dev.gyre.loop.spi.NameOperation.Unlink;
import dev.gyre.loop.spi.OpenFlags;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Node's {@code fs}, for Java.
 *
 * <pre>{@code
 * AsyncFiles fs = AsyncFiles.of(loop);
 * fs.readFile("notes.txt", (error, bytes) -> System.out.println(error == null ? bytes.length : error));
 * }</pre>
 *
 * <p>Call every method on the loop's thread. The work happens on the pool, so requests made
 * together may take effect in any order. Each callback runs once, in a poll phase, and receives
 * failures such as {@code ENOENT}. Descriptors that are still open when the loop closes are closed
 * with it.
 */
public final class AsyncFiles {
  /** The position that stands for a descriptor's own, which a read or write then moves. */
  public static final long CURRENT_POSITION = DescriptorOperation.CURRENT_POSITION;

  private final FileTrips trips;

  private AsyncFiles(Loop loop) {
    trips = new FileTrips(loop);
  }

  /** The files that a loop's backend reaches. Safe from any thread. */
  public static AsyncFiles of(EventLoop loop) {
    return new AsyncFiles(loop.core);
  }

  /**
   * Reads a whole file in four trips to the pool: open, fstat, read and close. Each 512 KiB after
   * the first adds a read. A file too large for an array fails with {@code EFBIG}.
   */
  public void readFile(String path, Callback<byte[]> done) {
    new WholeFileRead(trips, requireNonNull(done, "done")).start(path);
  }

  /** Makes or replaces a file in three trips. Leave {@code data} alone until {@code done} runs. */
  public void writeFile(String path, byte[] data, Callback<@Nullable Void> done) {
    writeWhole(path, "w", ByteBuffer.wrap(data), requireNonNull(done, "done"));
  }

  /** As {@link #writeFile}, but after what the file holds already. */
  public void appendFile(String path, byte[] data, Callback<@Nullable Void> done) {
    writeWhole(path, "a", ByteBuffer.wrap(data), requireNonNull(done, "done"));
  }

  private void writeWhole(
      String path, String flags, ByteBuffer data, Callback<@Nullable Void> done) {
    open(
        path,
        flags,
        (error, fd) -> {
          if (fd == null) {
            done.done(error, null);
          } else {
            writeRest(fd, data, done);
          }
        });
  }

  private void writeRest(int fd, ByteBuffer data, Callback<@Nullable Void> done) {
    write(
        fd,
        data,
        CURRENT_POSITION,
        (error, count) -> {
          if (error == null && data.hasRemaining()) {
            writeRest(fd, data, done);
          } else {
            close(fd, (closeError, nothing) -> done.done(error == null ? closeError : error, null));
          }
        });
  }

  /** Opens a file and gives its descriptor. A new file gets mode 0666, less the umask. */
  public Request open(String path, String flags, Callback<Integer> done) {
    return open(path, flags, 0666, done);
  }

  /**
   * Opens a file and gives its descriptor.
   *
   * @param flags Node's letters: {@code r}, {@code w} or {@code a}; {@code wx} or {@code ax} to
   *     refuse an existing file; {@code rs} or {@code as} to write through to the device; and then
   *     {@code +} to both read and write
   * @throws IllegalArgumentException for other letters
   */
  public Request open(String path, String flags, int mode, Callback<Integer> done) {
    return trips.get(new Open(path, OpenFlags.parse(flags), mode), done);
  }

  /** Releases the descriptor of a file or directory. */
  public Request close(int fd, Callback<@Nullable Void> done) {
    return trips.run(new Close(fd), done);
  }

  /**
   * Reads into the rest of {@code buffer}, advances it, and gives the count: 0 at the end of the
   * file. Leave the buffer alone until {@code done} runs.
   */
  public Request read(int fd, ByteBuffer buffer, long position, Callback<Integer> done) {
    return readv(fd, List.of(buffer), position, done);
  }

  /** As {@link #read}, filling the buffers in order. */
  public Request readv(int fd, List<ByteBuffer> buffers, long position, Callback<Integer> done) {
    if (buffers.stream().anyMatch(ByteBuffer::isReadOnly)) {
      throw new IllegalArgumentException("A read needs buffers that are not read-only");
    }
    var read = new Read(fd, List.copyOf(buffers), position);
    return trips.get(read, advancing(read.buffers(), done));
  }

  /**
   * Writes the rest of {@code buffer}, advances it, and gives the count. That is short only if an
   * error stopped the write, which the next one then meets. Leave the buffer alone until {@code
   * done} runs.
   */
  public Request write(int fd, ByteBuffer buffer, long position, Callback<Integer> done) {
    return writev(fd, List.of(buffer), position, done);
  }

  /** As {@link #write}, taking the buffers in order. */
  public Request writev(int fd, List<ByteBuffer> buffers, long position, Callback<Integer> done) {
    var write = new Write(fd, List.copyOf(buffers), position);
    return trips.get(write, advancing(write.buffers(), done));
  }

  private static Callback<Integer> advancing(List<ByteBuffer> buffers, Callback<Integer> done) {
    requireNonNull(done, "done");
    return (error, count) -> {
      int left = count == null ? 0 : count;
      for (ByteBuffer buffer : buffers) {
        int taken = Math.min(left, buffer.remaining());
        buffer.position(buffer.position() + taken);
        left -= taken;
      }
      done.done(error, count);
    };
  }

  /**
   * Copies up to {@code length} bytes from a position in one open file to another, and gives the
   * count.
   */
  public Request sendFile(int fromFd, int toFd, long position, long length, Callback<Long> done) {
    return trips.get(new SendFile(fromFd, toFd, position, length), done);
  }

  /** Cuts an open file to a length, or extends it with zeros. */
  public Request ftruncate(int fd, long length, Callback<@Nullable Void> done) {
    return trips.run(new Truncate(fd, length), done);
  }

  /** Waits until a file's content and attributes are on the device. */
  public Request fsync(int fd, Callback<@Nullable Void> done) {
    return trips.run(new Sync(fd, /* dataOnly= */ false), done);
  }

  /** Waits until a file's content is on the device. */
  public Request fdatasync(int fd, Callback<@Nullable Void> done) {
    return trips.run(new Sync(fd, /* dataOnly= */ true), done);
  }

  /** Describes a file, following symbolic links. */
  public Request stat(String path, Callback<FileStats> done) {
    return trips.get(new Stat(FileTarget.path(path)), done);
  }

  /** Describes a file, or a symbolic link itself. */
  public Request lstat(String path, Callback<FileStats> done) {
    return trips.get(new Stat(FileTarget.link(path)), done);
  }

  /** Describes an open file. */
  public Request fstat(int fd, Callback<FileStats> done) {
    return trips.get(new Stat(FileTarget.descriptor(fd)), done);
  }

  /** Describes the file system that holds a path. */
  public Request statfs(String path, Callback<VolumeStats> done) {
    return trips.get(new StatVolume(path), done);
  }

  /** Fails unless a file exists and allows the bits of {@code mode}: 4 read, 2 write, 1 execute. */
  public Request access(String path, int mode, Callback<@Nullable Void> done) {
    return trips.run(new Access(path, mode), done);
  }

  /** Sets a file's permission bits. */
  public Request chmod(String path, int mode, Callback<@Nullable Void> done) {
    return trips.run(new ChangeMode(FileTarget.path(path), mode), done);
  }

  /** As {@link #chmod}, for an open file. */
  public Request fchmod(int fd, int mode, Callback<@Nullable Void> done) {
    return trips.run(new ChangeMode(FileTarget.descriptor(fd), mode), done);
  }

  /** Sets a file's owner and group. An id of -1 is left as it is. */
  public Request chown(String path, int uid, int gid, Callback<@Nullable Void> done) {
    return trips.run(new ChangeOwner(FileTarget.path(path), uid, gid), done);
  }

  /** As {@link #chown}, for a symbolic link itself. */
  public Request lchown(String path, int uid, int gid, Callback<@Nullable Void> done) {
    return trips.run(new ChangeOwner(FileTarget.link(path), uid, gid), done);
  }

  /** As {@link #chown}, for an open file. */
  public Request fchown(int fd, int uid, int gid, Callback<@Nullable Void> done) {
    return trips.run(new ChangeOwner(FileTarget.descriptor(fd), uid, gid), done);
  }

  /** Sets a file's times of last access and modification. */
  public Request utimes(
      String path, Instant accessed, Instant modified, Callback<@Nullable Void> done) {
    return trips.run(new ChangeTimes(FileTarget.path(path), accessed, modified), done);
  }

  /** As {@link #utimes}, for a symbolic link itself. */
  public Request lutimes(
      String path, Instant accessed, Instant modified, Callback<@Nullable Void> done) {
    return trips.run(new ChangeTimes(FileTarget.link(path), accessed, modified), done);
  }

  /** As {@link #utimes}, for an open file. */
  public Request futimes(
      int fd, Instant accessed, Instant modified, Callback<@Nullable Void> done) {
    return trips.run(new ChangeTimes(FileTarget.descriptor(fd), accessed, modified), done);
  }

  /** Moves a name, replacing what the new name stood for. */
  public Request rename(String from, String to, Callback<@Nullable Void> done) {
    return trips.run(new Rename(from, to), done);
  }

  /** Removes a name that is not a directory's. */
  public Request unlink(String path, Callback<@Nullable Void> done) {
    return trips.run(new Unlink(path), done);
  }

  /** Gives an existing file one more name. */
  public Request link(String existing, String path, Callback<@Nullable Void> done) {
    return trips.run(new HardLink(existing, path), done);
  }

  /** Makes a symbolic link at {@code path} that leads to {@code target}. */
  public Request symlink(String target, String path, Callback<@Nullable Void> done) {
    return trips.run(new SymbolicLink(target, path), done);
  }

  /** Gives what a symbolic link holds. */
  public Request readlink(String path, Callback<String> done) {
    return trips.get(new ReadLink(path), done);
  }

  /** Gives the absolute path with every link and dot resolved. */
  public Request realpath(String path, Callback<String> done) {
    return trips.get(new RealPath(path), done);
  }

  /** Copies a file's content and permissions, replacing any file at {@code to}. */
  public Request copyFile(String from, String to, Callback<@Nullable Void> done) {
    return trips.run(new CopyFile(from, to, 0), done);
  }

  /** Makes one directory, with mode 0777 less the umask. */
  public Request mkdir(String path, Callback<@Nullable Void> done) {
    return trips.run(new MakeDirectory(path, 0777), done);
  }

  /**
   * Makes a private directory named by the prefix and six random characters, and gives its path.
   */
  public Request mkdtemp(String prefix, Callback<String> done) {
    return trips.get(new MakeTempDirectory(prefix), done);
  }

  /** Removes an empty directory. */
  public Request rmdir(String path, Callback<@Nullable Void> done) {
    return trips.run(new RemoveDirectory(path), done);
  }

  /** Lists a whole directory, sorted by the bytes of the names. */
  public Request readdir(String path, Callback<List<DirectoryEntry>> done) {
    return trips.get(new ScanDirectory(path), done);
  }

  /** Opens a directory that may be too large to list at once, and gives its descriptor. */
  public Request opendir(String path, Callback<Integer> done) {
    return trips.get(new OpenDirectory(path), done);
  }

  /** Gives up to {@code limit} more entries of an open directory, in no order: none at the end. */
  public Request readEntries(int fd, int limit, Callback<List<DirectoryEntry>> done) {
    if (limit < 1) {
      throw new IllegalArgumentException("The limit must be at least 1, not " + limit);
    }
    return trips.get(new ReadDirectory(fd, limit), done);
  }
}
