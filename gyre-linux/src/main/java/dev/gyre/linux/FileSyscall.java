package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The C library's file functions, each looked up at its first call.
 *
 * <p>Linking costs milliseconds for each signature, so all share one. On x86-64 and aarch64 the
 * first six integers or pointers travel in registers, and a function ignores those it lacks.
 */
enum FileSyscall {
  ACCESS,
  CHOWN,
  CLOSE,
  EVENTFD,
  FCHMOD,
  FCHMODAT,
  FCHOWN,
  FDATASYNC,
  FSYNC,
  FTRUNCATE,
  FUTIMENS,
  GETDENTS64(true),
  INOTIFY_ADD_WATCH,
  INOTIFY_INIT1,
  INOTIFY_RM_WATCH,
  IOCTL,
  LCHOWN,
  LINK,
  LSEEK(true),
  MKDIR,
  MKDTEMP(true),
  MKOSTEMP,
  OPEN,
  POLL,
  PREAD(true),
  PWRITE(true),
  READ(true),
  READLINK(true),
  REALPATH(true),
  RENAME,
  RMDIR,
  SENDFILE(true),
  STATFS,
  STATX,
  SYMLINK,
  UNLINK,
  UTIMENSAT,
  WRITE(true);

  private static final Linker LINKER = Linker.nativeLinker();
  private static final MethodHandle CALL =
      LINKER.downcallHandle(
          FunctionDescriptor.of(
              JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
          Linker.Option.captureCallState("errno"));

  private final boolean returnsLong;

  @SuppressWarnings("ImmutableEnumChecker") // A cache of a value that never changes.
  private volatile @Nullable MemorySegment address;

  FileSyscall() {
    this(false);
  }

  FileSyscall(boolean returnsLong) {
    this.returnsLong = returnsLong;
  }

  /** Calls the function, which leaves {@code errno} in {@code state}. */
  long invoke(MemorySegment state, long[] arguments) {
    MemorySegment function = address;
    if (function == null) {
      function = LINKER.defaultLookup().findOrThrow(name().toLowerCase(Locale.ROOT));
      address = function;
    }
    try {
      long result =
          (long)
              CALL.invokeExact(
                  function,
                  state,
                  at(arguments, 0),
                  at(arguments, 1),
                  at(arguments, 2),
                  at(arguments, 3),
                  at(arguments, 4),
                  at(arguments, 5));
      return returnsLong ? result : (int) result;
    } catch (RuntimeException | Error e) {
      throw e; // Above all a stack overflow, which a script may catch.
    } catch (Throwable e) {
      throw new LinkageError("A downcall threw a checked exception", e);
    }
  }

  /** Whether {@code result} says that the call failed. */
  boolean failed(long result) {
    return result == (this == MKDTEMP || this == REALPATH ? 0 : -1);
  }

  private static long at(long[] arguments, int index) {
    return index < arguments.length ? arguments[index] : 0;
  }
}
