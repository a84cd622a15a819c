package dev.gyre.node.binding.fs;

import static dev.gyre.node.runtime.Policy.Permission.FILE_READ;
import static dev.gyre.node.runtime.Policy.Permission.FILE_WRITE;
import static dev.gyre.node.runtime.Policy.Permission.PROCESS;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DescriptorOperation.Sync;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.node.runtime.NodeInstance;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which descriptors a program may use. Those that it opened were approved then, and it may read and
 * write its standard streams. Any other could be anyone's, and takes the rights to every file and
 * to the process.
 */
final class Descriptors {
  private static final int LAST_STANDARD = 2;

  /** A program that shares its process, and so has a memory limit, gets one share for its files. */
  private static final int SHARES_OF_DESCRIPTORS = 8;

  private final NodeInstance node;
  private final long mostOpen;
  private int opening;
  private final Map<Integer, String> pathsOpened = new HashMap<>();

  Descriptors(NodeInstance node) {
    this.node = node;
    mostOpen =
        node.ledger().isLimited()
            ? DescriptorReserve.limitOfProcess() / SHARES_OF_DESCRIPTORS
            : Long.MAX_VALUE;
    node.onClose(() -> pathsOpened.forEach(this::closeLeftOver));
  }

  /** A pipe or terminal may have passed to a handle, and its number since to anyone. */
  private void closeLeftOver(int fd, String path) {
    if (isFileOrDirectory(FileTarget.descriptor(fd), false)
        && isFileOrDirectory(FileTarget.path(path), true)) {
      try {
        node.files().close(new Close(fd));
      } catch (SystemException ignored) {
        // The descriptor is released all the same, and the program is no longer there to be told.
      }
    }
  }

  private boolean isFileOrDirectory(FileTarget target, boolean ifMissing) {
    try {
      FileType type = node.files().stat(new Stat(target)).type();
      return type == FileType.FILE || type == FileType.DIRECTORY;
    } catch (SystemException missing) {
      return ifMissing;
    }
  }

  static void checkAllFiles(NodeInstance node) {
    node.policy().check(FILE_READ, "/");
    node.policy().check(FILE_WRITE, "/");
  }

  private void checkForeign(int fd) {
    checkAllFiles(node);
    node.policy().check(PROCESS, "descriptor " + fd);
  }

  @Nullable Object open(FileRequest request, FileOperation<Integer> operation, String path) {
    if (pathsOpened.size() + opening >= mostOpen) {
      return request.fail(operation.failure(ErrorCode.EMFILE));
    }
    opening++;
    return request
        .afterwards(() -> opening--)
        .perform(
            operation,
            fd -> {
              pathsOpened.put(fd, path);
              return fd;
            });
  }

  /** The descriptor at index 1, for a use that its way of opening already limits. */
  int forUse(FileRequest request) {
    int fd = request.args.int32(1);
    if (fd > LAST_STANDARD && !pathsOpened.containsKey(fd)) {
      checkForeign(fd);
    }
    return fd;
  }

  /** The descriptor at index 1, for a change that even one opened to read would allow. */
  int forChange(FileRequest request, String syscall) {
    int fd = forUse(request);
    node.policy().check(FILE_WRITE, pathsOpened.getOrDefault(fd, "/"));
    if (isRedirected(fd)) {
      throw new SystemException(ErrorCode.EINVAL, syscall);
    }
    return fd;
  }

  /** An embedded program's standard streams are not the JVM's, which it must leave alone. */
  private boolean isRedirected(int fd) {
    return fd <= LAST_STANDARD && !node.stdio().isProcess();
  }

  @Nullable Object close(FileRequest request) {
    int fd = request.args.int32(1);
    if (isRedirected(fd)) {
      return request.run(() -> true, ignored -> null);
    } else if (pathsOpened.remove(fd) == null) {
      checkForeign(fd);
    }
    return request.perform(new Close(fd));
  }

  @Nullable Object sync(FileRequest request) {
    int fd = forUse(request);
    return isRedirected(fd)
        ? request.run(() -> true, ignored -> null)
        : request.perform(new Sync(fd, request.args.bool(2)));
  }

  @Nullable Object stat(FileRequest request, boolean bigint) {
    int fd = forUse(request);
    if (!isRedirected(fd)) {
      return request.perform(
          new Stat(FileTarget.descriptor(fd)), stats -> FileValues.of(stats, bigint));
    }
    FileType type = node.stdio().isTerminal(fd) ? FileType.CHARACTER_DEVICE : FileType.FIFO;
    Instant never = Instant.EPOCH;
    var stream =
        new FileStats(
            0, 0, type.modeBits() | 0600, 1, 0, 0, 0, 0, 0, 0, never, never, never, never);
    return request.run(() -> stream, stats -> FileValues.of(stats, bigint));
  }

  @Nullable Object read(FileRequest request, List<ByteBuffer> buffers, long position) {
    var read = new Read(forUse(request), buffers, position);
    return isRedirected(read.fd())
        ? request.run(() -> readInput(read), count -> count)
        : request.perform(read);
  }

  @Nullable Object write(FileRequest request, List<ByteBuffer> buffers, long position) {
    var write = new Write(forUse(request), buffers, position);
    if (!isRedirected(write.fd())) {
      return request.perform(write);
    }
    int count = writeOutput(write); // On this thread, which is the only one that a Stdio expects.
    return request.run(() -> count, written -> written);
  }

  private int readInput(Read read) {
    if (read.fd() != 0) {
      throw read.failure(ErrorCode.EBADF);
    }
    ByteBuffer first = read.buffers().get(0);
    byte[] bytes = new byte[first.remaining()];
    try {
      int count = Math.max(0, node.stdio().input().read(bytes));
      first.duplicate().put(bytes, 0, count);
      return count;
    } catch (IOException e) {
      throw read.failure(ErrorCode.EIO);
    }
  }

  private int writeOutput(Write write) {
    if (write.fd() == 0) {
      throw write.failure(ErrorCode.EBADF);
    }
    int count = 0;
    for (ByteBuffer buffer : write.buffers()) {
      count += buffer.remaining();
      node.stdio().write(write.fd(), buffer.duplicate());
    }
    return count;
  }
}
