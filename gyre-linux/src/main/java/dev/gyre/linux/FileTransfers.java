package dev.gyre.linux;

import static dev.gyre.loop.spi.DescriptorOperation.CURRENT_POSITION;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DescriptorOperation.SendFile;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.OpenFlags;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;

/** Moves bytes between buffers and files, and from file to file. */
final class FileTransfers {
  /** A call that may block cannot be lent heap memory, so bytes pass through at most this much. */
  private static final int LARGEST_CHUNK = 8 << 20;

  private static final int COPY_CHUNK = 64 << 10;
  private static final long LARGEST_SEND = 1 << 30;
  private static final long FICLONE = 0x40049409;

  private FileTransfers() {}

  static int read(Read read) {
    try (var frame = new FileFrame(read)) {
      var buffers = new Cursor(read.buffers());
      MemorySegment chunk = frame.allocate(Math.min(buffers.size, LARGEST_CHUNK));
      int done = 0;
      long count;
      do {
        long wanted = Math.min(buffers.size - done, LARGEST_CHUNK);
        count =
            frame.attempt(
                read.position() == CURRENT_POSITION ? FileSyscall.READ : FileSyscall.PREAD,
                read.fd(),
                chunk.address(),
                wanted,
                read.position() + done);
        if (count < 0) {
          return partial(frame, done, count);
        }
        buffers.exchange(chunk.asSlice(0, count), /* intoBuffers= */ true);
        done += (int) count;
      } while (count == LARGEST_CHUNK && done < buffers.size);
      return done;
    }
  }

  static int write(Write write) {
    try (var frame = new FileFrame(write)) {
      var buffers = new Cursor(write.buffers());
      MemorySegment chunk = frame.allocate(Math.min(buffers.size, LARGEST_CHUNK));
      MemorySegment unsent = chunk.asSlice(0, 0);
      int done = 0;
      do {
        if (unsent.byteSize() == 0) {
          unsent = chunk.asSlice(0, Math.min(buffers.size - done, LARGEST_CHUNK));
          buffers.exchange(unsent, /* intoBuffers= */ false);
        }
        long count =
            frame.attempt(
                write.position() == CURRENT_POSITION ? FileSyscall.WRITE : FileSyscall.PWRITE,
                write.fd(),
                unsent.address(),
                unsent.byteSize(),
                write.position() + done);
        if (count <= 0) {
          return count == 0 ? done : partial(frame, done, count);
        }
        unsent = unsent.asSlice(count);
        done += (int) count;
      } while (done < buffers.size);
      return done;
    }
  }

  /** An error that follows some progress is left for the next call to meet. */
  private static int partial(FileFrame frame, int done, long errno) {
    if (done == 0) {
      throw frame.failure(ErrorCode.ofErrno((int) errno));
    }
    return done;
  }

  static long sendFile(SendFile send) {
    try (var frame = new FileFrame(send)) {
      return send(frame, send.fromFd(), send.toFd(), send.position(), send.length());
    }
  }

  private static long send(FileFrame frame, int from, int to, long position, long length) {
    MemorySegment offset = frame.allocate(Long.BYTES);
    offset.set(JAVA_LONG, 0, position);
    long done = 0;
    while (done < length) {
      long wanted = Math.min(length - done, LARGEST_SEND);
      long count = frame.attempt(FileSyscall.SENDFILE, to, from, offset.address(), wanted);
      if (count == ErrorCode.EINVAL.errno()) {
        // The kernel will not splice from most of /proc, or into a file opened to append.
        return done + readAndWrite(frame, from, to, position + done, length - done);
      } else if (count < 0) {
        throw frame.failure(ErrorCode.ofErrno((int) count));
      } else if (count == 0) {
        break;
      }
      done += count;
    }
    return done;
  }

  private static long readAndWrite(FileFrame frame, int from, int to, long position, long length) {
    long chunk = frame.allocate(COPY_CHUNK).address();
    long done = 0;
    while (done < length) {
      long wanted = Math.min(length - done, COPY_CHUNK);
      long count = frame.call(FileSyscall.PREAD, from, chunk, wanted, position + done);
      if (count == 0) {
        break;
      }
      for (long sent = 0; sent < count; ) {
        sent += frame.call(FileSyscall.WRITE, to, chunk + sent, count - sent);
      }
      done += count;
    }
    return done;
  }

  static void copyFile(CopyFile copy) {
    try (var frame = new FileFrame(copy)) {
      int from = LinuxFiles.open(frame, copy.from(), OpenFlags.READ_ONLY, 0);
      try {
        copyFrom(frame, from, copy);
      } finally {
        frame.attempt(FileSyscall.CLOSE, from);
      }
    }
  }

  private static void copyFrom(FileFrame frame, int from, CopyFile copy) {
    FileStats source = FileFacts.stat(frame, FileTarget.descriptor(from));
    if (source.type() == FileType.DIRECTORY) {
      throw frame.failure(ErrorCode.EISDIR);
    }
    int exclusive = (copy.flags() & CopyFile.EXCLUSIVE) == 0 ? 0 : OpenFlags.EXCLUSIVE;
    int flags = OpenFlags.WRITE_ONLY | OpenFlags.CREATE | exclusive;
    int to = LinuxFiles.open(frame, copy.to(), flags, source.mode() & 0777);
    FileStats target = FileFacts.stat(frame, FileTarget.descriptor(to));
    boolean regular = target.type() == FileType.FILE;
    try {
      if (source.device() == target.device() && source.inode() == target.inode()) {
        return; // Truncating would destroy the source.
      }
      if (regular) {
        frame.call(FileSyscall.FTRUNCATE, to, 0);
        takeOwnerAndMode(frame, to, source);
      }
      if (!cloned(frame, from, to, copy.flags())) {
        send(frame, from, to, 0, Long.MAX_VALUE);
      }
    } catch (SystemException e) {
      if (regular) {
        frame.attempt(FileSyscall.UNLINK, frame.path(copy.to()));
      }
      throw e;
    } finally {
      frame.attempt(FileSyscall.CLOSE, to);
    }
  }

  private static void takeOwnerAndMode(FileFrame frame, int to, FileStats source) {
    frame.attempt(FileSyscall.FCHOWN, to, source.uid(), source.gid());
    FileStats now = FileFacts.stat(frame, FileTarget.descriptor(to));
    frame.call(
        FileSyscall.FCHMOD,
        to,
        CopyFile.modeOfCopy(source.mode(), now.uid() == source.uid(), now.gid() == source.gid()));
  }

  private static boolean cloned(FileFrame frame, int from, int to, int flags) {
    if ((flags & CopyFile.CLONE_ONLY) != 0) {
      return frame.call(FileSyscall.IOCTL, to, FICLONE, from) == 0;
    }
    return (flags & CopyFile.CLONE) != 0
        && frame.attempt(FileSyscall.IOCTL, to, FICLONE, from) == 0;
  }

  /** Walks a list of buffers as if they were one. */
  private static final class Cursor {
    final int size;
    private final Iterator<ByteBuffer> rest;
    private MemorySegment current = MemorySegment.NULL;

    Cursor(List<ByteBuffer> buffers) {
      long total = 0;
      for (ByteBuffer buffer : buffers) {
        total += buffer.remaining();
      }
      size = (int) Math.min(total, Integer.MAX_VALUE);
      rest = buffers.iterator();
    }

    /** Copies all of {@code chunk} to or from the next bytes of the buffers. */
    void exchange(MemorySegment chunk, boolean intoBuffers) {
      for (long at = 0; at < chunk.byteSize(); ) {
        if (current.byteSize() == 0) {
          current = MemorySegment.ofBuffer(rest.next());
        }
        long count = Math.min(current.byteSize(), chunk.byteSize() - at);
        if (intoBuffers) {
          MemorySegment.copy(chunk, at, current, 0, count);
        } else {
          MemorySegment.copy(current, 0, chunk, at, count);
        }
        current = current.asSlice(count);
        at += count;
      }
    }
  }
}
