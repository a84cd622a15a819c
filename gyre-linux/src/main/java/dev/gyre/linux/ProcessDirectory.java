package dev.gyre.linux;

import dev.gyre.loop.SystemException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The process's working directory, which Java can neither change nor follow when it is renamed. */
public final class ProcessDirectory {
  /** Leads to it whatever its name, and when it has none. */
  public static final String LINK = "/proc/self/cwd";

  private static final CFunction GETCWD = CFunction.returningPointer("getcwd");
  private static final CFunction CHDIR = CFunction.returningInt("chdir");
  private static final CFunction FCHDIR = CFunction.returningInt("fchdir");
  private static final CFunction CLOSE = CFunction.returningInt("close");
  private static final CFunction ACCESS = CFunction.returningInt("access");
  private static final int PATH_MAX = 4096;
  private static final int X_OK = 1;

  private ProcessDirectory() {}

  /** Throws {@code ENOENT} if it has been deleted. */
  public static String name() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocate(PATH_MAX);
      GETCWD.callOrThrow(name.address(), PATH_MAX);
      return name.getString(0);
    }
  }

  /** Its name, or {@link #LINK} if it is deleted or lies under a folder that is closed to us. */
  public static String reachablePath() {
    try (Arena arena = Arena.ofConfined()) {
      String name = name();
      ACCESS.callOrThrow(arena.allocateFrom(name).address(), X_OK);
      return name;
    } catch (SystemException unreachable) {
      return LINK;
    }
  }

  public static void enter(String path) {
    try (Arena arena = Arena.ofConfined()) {
      CHDIR.callOrThrow(arena.allocateFrom(path).address());
    }
  }

  public static void enterAndClose(int descriptor) {
    FCHDIR.callOrThrow(descriptor);
    CLOSE.call(descriptor);
  }
}
