package dev.gyre.loop.files;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.AsyncFiles;
import dev.gyre.loop.Callback;
import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.Request;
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
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.NameOperation.HardLink;
import dev.gyre.loop.spi.NameOperation.ReadLink;
import dev.gyre.loop.spi.NameOperation.RealPath;
import dev.gyre.loop.spi.NameOperation.Rename;
import dev.gyre.loop.spi.NameOperation.SymbolicLink;
import dev.gyre.loop.spi.NameOperation.Unlink;
import dev.gyre.loop.spi.OpenFlags;
import dev.gyre.loop.turn.Loop;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is behind {@link AsyncFiles}. */
public final class AsyncFilesImpl implements AsyncFiles {

  private final FileTrips trips;

  private AsyncFilesImpl(Loop loop) {
    trips = new FileTrips(loop);
  }

  public static AsyncFilesImpl of(Loop loop) {
    return new AsyncFilesImpl(loop);
  }

  @Override
  public void readFile(String path, Callback<byte[]> done) {
    new WholeFileRead(trips, requireNonNull(done, "done")).start(path);
  }

  @Override
  public void writeFile(String path, byte[] data, Callback<@Nullable Void> done) {
    writeWhole(path, "w", ByteBuffer.wrap(data), requireNonNull(done, "done"));
  }

  @Override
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

  @Override
  public Request open(String path, String flags, Callback<Integer> done) {
    return open(path, flags, 0666, done);
  }

  @Override
  public Request open(String path, String flags, int mode, Callback<Integer> done) {
    return trips.get(new Open(path, OpenFlags.parse(flags), mode), done);
  }

  @Override
  public Request close(int fd, Callback<@Nullable Void> done) {
    return trips.run(new Close(fd), done);
  }

  @Override
  public Request read(int fd, ByteBuffer buffer, long position, Callback<Integer> done) {
    return readv(fd, List.of(buffer), position, done);
  }

  @Override
  public Request readv(int fd, List<ByteBuffer> buffers, long position, Callback<Integer> done) {
    if (buffers.stream().anyMatch(ByteBuffer::isReadOnly)) {
      throw new IllegalArgumentException("A read needs buffers that are not read-only");
    }
    var read = new Read(fd, List.copyOf(buffers), position);
    return trips.get(read, advancing(read.buffers(), done));
  }

  @Override
  public Request write(int fd, ByteBuffer buffer, long position, Callback<Integer> done) {
    return writev(fd, List.of(buffer), position, done);
  }

  @Override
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

  @Override
  public Request sendFile(int fromFd, int toFd, long position, long length, Callback<Long> done) {
    return trips.get(new SendFile(fromFd, toFd, position, length), done);
  }

  @Override
  public Request ftruncate(int fd, long length, Callback<@Nullable Void> done) {
    return trips.run(new Truncate(fd, length), done);
  }

  @Override
  public Request fsync(int fd, Callback<@Nullable Void> done) {
    return trips.run(new Sync(fd, /* dataOnly= */ false), done);
  }

  @Override
  public Request fdatasync(int fd, Callback<@Nullable Void> done) {
    return trips.run(new Sync(fd, /* dataOnly= */ true), done);
  }

  @Override
  public Request stat(String path, Callback<FileStats> done) {
    return trips.get(new Stat(FileTarget.path(path)), done);
  }

  @Override
  public Request lstat(String path, Callback<FileStats> done) {
    return trips.get(new Stat(FileTarget.link(path)), done);
  }

  @Override
  public Request fstat(int fd, Callback<FileStats> done) {
    return trips.get(new Stat(FileTarget.descriptor(fd)), done);
  }

  @Override
  public Request statfs(String path, Callback<VolumeStats> done) {
    return trips.get(new StatVolume(path), done);
  }

  @Override
  public Request access(String path, int mode, Callback<@Nullable Void> done) {
    return trips.run(new Access(path, mode), done);
  }

  @Override
  public Request chmod(String path, int mode, Callback<@Nullable Void> done) {
    return trips.run(new ChangeMode(FileTarget.path(path), mode), done);
  }

  @Override
  public Request fchmod(int fd, int mode, Callback<@Nullable Void> done) {
    return trips.run(new ChangeMode(FileTarget.descriptor(fd), mode), done);
  }

  @Override
  public Request chown(String path, int uid, int gid, Callback<@Nullable Void> done) {
    return trips.run(new ChangeOwner(FileTarget.path(path), uid, gid), done);
  }

  @Override
  public Request lchown(String path, int uid, int gid, Callback<@Nullable Void> done) {
    return trips.run(new ChangeOwner(FileTarget.link(path), uid, gid), done);
  }

  @Override
  public Request fchown(int fd, int uid, int gid, Callback<@Nullable Void> done) {
    return trips.run(new ChangeOwner(FileTarget.descriptor(fd), uid, gid), done);
  }

  @Override
  public Request utimes(
      String path, Instant accessed, Instant modified, Callback<@Nullable Void> done) {
    return trips.run(new ChangeTimes(FileTarget.path(path), accessed, modified), done);
  }

  @Override
  public Request lutimes(
      String path, Instant accessed, Instant modified, Callback<@Nullable Void> done) {
    return trips.run(new ChangeTimes(FileTarget.link(path), accessed, modified), done);
  }

  @Override
  public Request futimes(
      int fd, Instant accessed, Instant modified, Callback<@Nullable Void> done) {
    return trips.run(new ChangeTimes(FileTarget.descriptor(fd), accessed, modified), done);
  }

  @Override
  public Request rename(String from, String to, Callback<@Nullable Void> done) {
    return trips.run(new Rename(from, to), done);
  }

  @Override
  public Request unlink(String path, Callback<@Nullable Void> done) {
    return trips.run(new Unlink(path), done);
  }

  @Override
  public Request link(String existing, String path, Callback<@Nullable Void> done) {
    return trips.run(new HardLink(existing, path), done);
  }

  @Override
  public Request symlink(String target, String path, Callback<@Nullable Void> done) {
    return trips.run(new SymbolicLink(target, path), done);
  }

  @Override
  public Request readlink(String path, Callback<String> done) {
    return trips.get(new ReadLink(path), done);
  }

  @Override
  public Request realpath(String path, Callback<String> done) {
    return trips.get(new RealPath(path), done);
  }

  @Override
  public Request copyFile(String from, String to, Callback<@Nullable Void> done) {
    return trips.run(new CopyFile(from, to, 0), done);
  }

  @Override
  public Request mkdir(String path, Callback<@Nullable Void> done) {
    return trips.run(new MakeDirectory(path, 0777), done);
  }

  @Override
  public Request mkdtemp(String prefix, Callback<String> done) {
    return trips.get(new MakeTempDirectory(prefix), done);
  }

  @Override
  public Request rmdir(String path, Callback<@Nullable Void> done) {
    return trips.run(new RemoveDirectory(path), done);
  }

  @Override
  public Request readdir(String path, Callback<List<DirectoryEntry>> done) {
    return trips.get(new ScanDirectory(path), done);
  }

  @Override
  public Request opendir(String path, Callback<Integer> done) {
    return trips.get(new OpenDirectory(path), done);
  }

  @Override
  public Request readEntries(int fd, int limit, Callback<List<DirectoryEntry>> done) {
    if (limit < 1) {
      throw new IllegalArgumentException("The limit must be at least 1, not " + limit);
    }
    return trips.get(new ReadDirectory(fd, limit), done);
  }
}
