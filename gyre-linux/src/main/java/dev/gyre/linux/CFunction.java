package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A function of the C library whose arguments are integers or addresses. A failure comes back as
 * the negated {@code errno}. Safe from any thread.
 *
 * <p>Linking a signature costs milliseconds of start-up, so all functions share one: seven machine
 * words in, one out. On x86-64 and aarch64 a function ignores the words that it does not declare.
 * Nothing is linked or looked up before its first call.
 */
final class CFunction {
  private static final int WORDS = 7;
  private static final int EINTR = -4;

  private enum Result {
    INT,
    LONG,
    POINTER
  }

  private final String name;
  private final Result result;
  private @Nullable MemorySegment address;

  private CFunction(String name, Result result) {
    this.name = name;
    this.result = result;
  }

  /** A function that returns an {@code int}, which is -1 on failure. */
  static CFunction returningInt(String name) {
    return new CFunction(name, Result.INT);
  }

  /** A function that returns an {@code ssize_t}, {@code off_t} or {@code long}: -1 on failure. */
  static CFunction returningLong(String name) {
    return new CFunction(name, Result.LONG);
  }

  /** A function that returns a pointer, which is null on failure. */
  static CFunction returningPointer(String name) {
    return new CFunction(name, Result.POINTER);
  }

  /** Makes the place where one thread at a time has {@code errno} kept. */
  static MemorySegment newErrnoSlot() {
    return Arena.ofAuto().allocate(Linker.Option.captureStateLayout());
  }

  /** Passes a result through, or throws the failure that it stands for. */
  static long check(long result, String syscall) {
    if (result < 0) {
      throw failure(result, syscall);
    }
    return result;
  }

  static SystemException failure(long negatedErrno, String syscall) {
    return new SystemException(ErrorCode.ofErrno((int) negatedErrno), syscall);
  }

  /** Calls once. It may block. The caller keeps the memory behind any address alive. */
  long call(long... arguments) {
    long[] w = Arrays.copyOf(arguments, WORDS);
    return call(MayBlock.ERRNO.get(), w[0], w[1], w[2], w[3], w[4], w[5], w[6]);
  }

  /** As {@link #call(long...)}, and again for as long as a signal interrupts it. */
  long callUninterrupted(long... arguments) {
    long returned;
    do {
      returned = call(arguments);
    } while (returned == EINTR);
    return returned;
  }

  /** As {@link #callUninterrupted}, but a failure is thrown under the function's name. */
  long callOrThrow(long... arguments) {
    return check(callUninterrupted(arguments), name);
  }

  /** As {@link #call(long...)}, with no allocation. */
  long call(MemorySegment errno, long a, long b, long c, long d, long e, long f, long g) {
    try {
      return decode(
          (long) MayBlock.handle.invokeExact(address(), errno, a, b, c, d, e, f, g), errno);
    } catch (Throwable error) {
      throw unchecked(error);
    }
  }

  /** The cheapest call, for a function that never blocks: garbage collection waits for it. */
  long callBriefly(MemorySegment errno, long a, long b, long c, long d) {
    try {
      return decode((long) Brief.handle.invokeExact(address(), errno, a, b, c, d), errno);
    } catch (Throwable error) {
      throw unchecked(error);
    }
  }

  private long decode(long word, MemorySegment errno) {
    long value = result == Result.INT ? (int) word : word;
    return value == (result == Result.POINTER ? 0 : -1) ? -errno.get(JAVA_INT, 0) : value;
  }

  MemorySegment address() {
    MemorySegment found = address;
    if (found == null) {
      found = Linker.nativeLinker().defaultLookup().find(name).orElse(null);
      if (found == null) {
        throw new SystemException(ErrorCode.ENOSYS, name);
      }
      address = found; // A race only looks it up twice.
    }
    return found;
  }

  private static RuntimeException unchecked(Throwable error) {
    if (error instanceof Error fatal) {
      throw fatal;
    }
    return error instanceof RuntimeException runtime ? runtime : new IllegalStateException(error);
  }

  private static MethodHandle link(int words, Linker.Option option) {
    MemoryLayout[] layouts = new MemoryLayout[words];
    Arrays.fill(layouts, JAVA_LONG);
    return Linker.nativeLinker()
        .downcallHandle(
            FunctionDescriptor.of(JAVA_LONG, layouts),
            Linker.Option.captureCallState("errno"),
            option);
  }

  // The handles are not constants, so the JIT compiles each by itself. Inlined into the whole
  // poll phase, one can escape the JIT's analysis, and allocate a slice of the errno slot each
  // call.

  private static final class MayBlock {
    // Declared variadic for the sake of open, fcntl, ioctl and syscall.
    static MethodHandle handle = link(WORDS, Linker.Option.firstVariadicArg(1));
    static final ThreadLocal<MemorySegment> ERRNO =
        ThreadLocal.withInitial(CFunction::newErrnoSlot);
  }

  private static final class Brief {
    static MethodHandle handle = link(4, Linker.Option.critical(/* allowHeapAccess= */ false));
  }
}
