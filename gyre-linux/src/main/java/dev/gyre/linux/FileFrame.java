package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.loop.spi.FileOperation;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The native memory and the errors of one file operation. It borrows its thread's scratch memory,
 * so a thread has one frame at a time.
 */
final class FileFrame implements AutoCloseable {
  /** Holds a stream's usual 64 KiB, and two paths. */
  private static final long SCRATCH_BYTES = 76 * 1024;

  private static final long ALIGNMENT = 16;
  private static final ThreadLocal<MemorySegment> SCRATCH =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(SCRATCH_BYTES, ALIGNMENT));

  private final Function<ErrorCode, SystemException> failure;
  private final MemorySegment scratch = SCRATCH.get();
  private long used;
  private @Nullable Arena overflow;

  FileFrame(FileOperation<?> operation) {
    this(operation::failure);
  }

  FileFrame(Function<ErrorCode, SystemException> failure) {
    this.failure = failure;
  }

  /** Memory with any content, until the frame is closed. */
  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with the frame.
  MemorySegment allocate(long size) {
    if (size <= SCRATCH_BYTES - used) {
      MemorySegment slice = scratch.asSlice(used, size);
      used += (size + ALIGNMENT - 1) & -ALIGNMENT;
      return slice;
    }
    if (overflow == null) {
      overflow = Arena.ofConfined();
    }
    return overflow.allocate(size, ALIGNMENT);
  }

  /** A path as a C string. */
  MemorySegment text(String path) {
    if (path.indexOf('\0') >= 0) {
      throw failure(ErrorCode.EINVAL);
    }
    byte[] bytes = FileNames.encode(path);
    MemorySegment text = allocate(bytes.length + 1L);
    MemorySegment.copy(bytes, 0, text, JAVA_BYTE, 0, bytes.length);
    text.set(JAVA_BYTE, bytes.length, (byte) 0);
    return text;
  }

  /** The address of a path as a C string. */
  long path(String path) {
    return text(path).address();
  }

  /** Reads a name that ends at a zero byte. */
  static String nameAt(MemorySegment memory, long offset) {
    long length = 0;
    while (memory.get(JAVA_BYTE, offset + length) != 0) {
      length++;
    }
    return FileNames.decode(memory.asSlice(offset, length).toArray(JAVA_BYTE));
  }

  /** Makes a call, again if a signal interrupts it, and throws if it fails. */
  long call(CFunction syscall, long... arguments) {
    long result = attempt(syscall, arguments);
    if (result < 0) {
      throw failure(ErrorCode.ofErrno((int) result));
    }
    return result;
  }

  /** As {@link #call}, but a failure gives the negated {@code errno}. */
  long attempt(CFunction syscall, long... arguments) {
    // An interrupted close has released the descriptor, which may be another thread's by now.
    return syscall.equals(FileSyscall.CLOSE)
        ? syscall.call(arguments)
        : syscall.callUninterrupted(arguments);
  }

  SystemException failure(ErrorCode code) {
    return failure.apply(code);
  }

  @Override
  public void close() {
    if (overflow != null) {
      overflow.close();
    }
  }
}
