package dev.gyre.loop;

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
public interface AsyncFiles {

  /** The position that stands for a descriptor's own, which a read or write then moves. */
  long CURRENT_POSITION = -1;

  /** The files that a loop's backend reaches. Safe from any thread. */
  static AsyncFiles of(EventLoop loop) {
    return Installed.MACHINERY.files(loop);
  }

  /**
   * Reads a whole file in four trips to the pool: open, fstat, read and close. Each 512 KiB after
   * the first adds a read. A file too large for an array fails with {@code EFBIG}.
   */
  void readFile(String path, Callback<byte[]> done);

  /** Makes or replaces a file in three trips. Leave {@code data} alone until {@code done} runs. */
  void writeFile(String path, byte[] data, Callback<@Nullable Void> done);

  /** As {@link #writeFile}, but after what the file holds already. */
  void appendFile(String path, byte[] data, Callback<@Nullable Void> done);

  /** Opens a file and gives its descriptor. A new file gets mode 0666, less the umask. */
  Request open(String path, String flags, Callback<Integer> done);

  /**
   * Opens a file and gives its descriptor.
   *
   * @param flags Node's letters: {@code r}, {@code w} or {@code a}; {@code wx} or {@code ax} to
   *     refuse an existing file; {@code rs} or {@code as} to write through to the device; and then
   *     {@code +} to both read and write
   * @throws IllegalArgumentException for other letters
   */
  Request open(String path, String flags, int mode, Callback<Integer> done);

  /** Releases the descriptor of a file or directory. */
  Request close(int fd, Callback<@Nullable Void> done);

  /**
   * Reads into the rest of {@code buffer}, advances it, and gives the count: 0 at the end of the
   * file. Leave the buffer alone until {@code done} runs.
   */
  Request read(int fd, ByteBuffer buffer, long position, Callback<Integer> done);

  /** As {@link #read}, filling the buffers in order. */
  Request readv(int fd, List<ByteBuffer> buffers, long position, Callback<Integer> done);

  /**
   * Writes the rest of {@code buffer}, advances it, and gives the count. That is short only if an
   * error stopped the write, which the next one then meets. Leave the buffer alone until {@code
   * done} runs.
   */
  Request write(int fd, ByteBuffer buffer, long position, Callback<Integer> done);

  /** As {@link #write}, taking the buffers in order. */
  Request writev(int fd, List<ByteBuffer> buffers, long position, Callback<Integer> done);

  /**
   * Copies up to {@code length} bytes from a position in one open file to another, and gives the
   * count.
   */
  Request sendFile(int fromFd, int toFd, long position, long length, Callback<Long> done);

  /** Cuts an open file to a length, or extends it with zeros. */
  Request ftruncate(int fd, long length, Callback<@Nullable Void> done);

  /** Waits until a file's content and attributes are on the device. */
  Request fsync(int fd, Callback<@Nullable Void> done);

  /** Waits until a file's content is on the device. */
  Request fdatasync(int fd, Callback<@Nullable Void> done);

  /** Describes a file, following symbolic links. */
  Request stat(String path, Callback<FileStats> done);

  /** Describes a file, or a symbolic link itself. */
  Request lstat(String path, Callback<FileStats> done);

  /** Describes an open file. */
  Request fstat(int fd, Callback<FileStats> done);

  /** Describes the file system that holds a path. */
  Request statfs(String path, Callback<VolumeStats> done);

  /** Fails unless a file exists and allows the bits of {@code mode}: 4 read, 2 write, 1 execute. */
  Request access(String path, int mode, Callback<@Nullable Void> done);

  /** Sets a file's permission bits. */
  Request chmod(String path, int mode, Callback<@Nullable Void> done);

  /** As {@link #chmod}, for an open file. */
  Request fchmod(int fd, int mode, Callback<@Nullable Void> done);

  /** Sets a file's owner and group. An id of -1 is left as it is. */
  Request chown(String path, int uid, int gid, Callback<@Nullable Void> done);

  /** As {@link #chown}, for a symbolic link itself. */
  Request lchown(String path, int uid, int gid, Callback<@Nullable Void> done);

  /** As {@link #chown}, for an open file. */
  Request fchown(int fd, int uid, int gid, Callback<@Nullable Void> done);

  /** Sets a file's times of last access and modification. */
  Request utimes(String path, Instant accessed, Instant modified, Callback<@Nullable Void> done);

  /** As {@link #utimes}, for a symbolic link itself. */
  Request lutimes(String path, Instant accessed, Instant modified, Callback<@Nullable Void> done);

  /** As {@link #utimes}, for an open file. */
  Request futimes(int fd, Instant accessed, Instant modified, Callback<@Nullable Void> done);

  /** Moves a name, replacing what the new name stood for. */
  Request rename(String from, String to, Callback<@Nullable Void> done);

  /** Removes a name that is not a directory's. */
  Request unlink(String path, Callback<@Nullable Void> done);

  /** Gives an existing file one more name. */
  Request link(String existing, String path, Callback<@Nullable Void> done);

  /** Makes a symbolic link at {@code path} that leads to {@code target}. */
  Request symlink(String target, String path, Callback<@Nullable Void> done);

  /** Gives what a symbolic link holds. */
  Request readlink(String path, Callback<String> done);

  /** Gives the absolute path with every link and dot resolved. */
  Request realpath(String path, Callback<String> done);

  /** Copies a file's content and permissions, replacing any file at {@code to}. */
  Request copyFile(String from, String to, Callback<@Nullable Void> done);

  /** Makes one directory, with mode 0777 less the umask. */
  Request mkdir(String path, Callback<@Nullable Void> done);

  /**
   * Makes a private directory named by the prefix and six random characters, and gives its path.
   */
  Request mkdtemp(String prefix, Callback<String> done);

  /** Removes an empty directory. */
  Request rmdir(String path, Callback<@Nullable Void> done);

  /** Lists a whole directory, sorted by the bytes of the names. */
  Request readdir(String path, Callback<List<DirectoryEntry>> done);

  /** Opens a directory that may be too large to list at once, and gives its descriptor. */
  Request opendir(String path, Callback<Integer> done);

  /** Gives up to {@code limit} more entries of an open directory, in no order: none at the end. */
  Request readEntries(int fd, int limit, Callback<List<DirectoryEntry>> done);
}
