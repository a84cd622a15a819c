package dev.gyre.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;

/**
 * Makes the compilers run more nicely than the program: with few cores, they would take most of
 * them. The JVM's own flags for this set every thread's nice value, and so undo the user's.
 */
public final class CompilerThreads {
  private static final CFunction GETPRIORITY = CFunction.returningInt("getpriority");
  private static final CFunction SETPRIORITY = CFunction.returningInt("setpriority");
  private static final int PRIO_PROCESS = 0;
  private static final int JAVA_COMPILER_STEP = 5;
  private static final int SCRIPT_COMPILER_STEP = 10;

  private Set<String> known = Set.of();

  /** Lowers those that have started since the last call. */
  public void lowerNewOnes() {
    Set<String> threads = new HashSet<>();
    for (String thread : requireNonNullElse(new File("/proc/self/task").list(), new String[0])) {
      threads.add(thread);
      int step = known.contains(thread) ? 0 : stepFor(thread);
      if (step > 0) {
        SETPRIORITY.call(PRIO_PROCESS, Long.parseLong(thread), ownNiceValue() + step);
      }
    }
    known = threads;
  }

  private static long ownNiceValue() {
    // A value of -1 passes for a failure, and comes back as the negated errno of an earlier call.
    return Math.max(GETPRIORITY.call(PRIO_PROCESS, 0), -1);
  }

  private static int stepFor(String thread) {
    try (InputStream in = new FileInputStream("/proc/self/task/" + thread + "/comm")) {
      String name = new String(in.readAllBytes(), ISO_8859_1);
      if (name.startsWith("C1 Compiler") || name.startsWith("C2 Compiler")) {
        return JAVA_COMPILER_STEP;
      }
      return name.contains("Compiler") ? SCRIPT_COMPILER_STEP : 0;
    } catch (IOException ended) {
      return 0;
    }
  }
}
