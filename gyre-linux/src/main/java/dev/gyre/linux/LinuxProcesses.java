package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNullElse;

import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessStatusFile;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Processes through the C library. */
final class LinuxProcesses implements ProcessBackend {
  private static final CFunction KILL = CFunction.returningInt("kill");
  private static final CFunction SETGROUPS = CFunction.returningInt("setgroups");
  private static final CFunction INITGROUPS = CFunction.returningInt("initgroups");
  private static final CFunction UMASK = CFunction.returningInt("umask");
  private static final CFunction GETRUSAGE = CFunction.returningInt("getrusage");
  private static final CFunction CLOSE_RANGE = CFunction.returningInt("close_range");
  private static final CFunction EXECVE = CFunction.returningInt("execve");

  private static final CFunction SETPRIORITY = CFunction.returningInt("setpriority");

  private static final int PRIO_PROCESS = 0;
  private static final int CLOSE_RANGE_CLOEXEC = 4;
  private static final int RUSAGE_WORDS = 18;
  private static final long MICROS_PER_SECOND = 1_000_000;

  @Override
  public Child spawn(Launch launch) {
    return PosixSpawn.start(launch);
  }

  @Override
  public void kill(long pid, int signal) {
    KILL.callOrThrow(pid, signal);
  }

  /** Linux keeps the value for each thread, and the one that has the JVM's id only waits. */
  @Override
  public void setPriority(long pid, int priority) {
    SETPRIORITY.callOrThrow(PRIO_PROCESS, pid, priority);
    String process = pid == 0 ? "/proc/self" : "/proc/" + pid;
    if (runsOurJvm(process)) {
      for (String thread : requireNonNullElse(new File(process, "task").list(), new String[0])) {
        SETPRIORITY.call(PRIO_PROCESS, Long.parseLong(thread), priority); // It may have ended.
      }
    }
  }

  private static boolean runsOurJvm(String process) {
    try {
      return Files.isSameFile(Path.of(process, "exe"), Path.of("/proc/self/exe"));
    } catch (IOException notOursToSee) {
      return false;
    }
  }

  @Override
  public void die(int signal) {
    ProcessSignals.die(signal);
  }

  @Override
  public long id(Identity which) {
    return ProcessStatusFile.id(which);
  }

  @Override
  public void setId(Identity which, long id) {
    CFunction.returningInt("set" + which.name().toLowerCase(Locale.ROOT)).callOrThrow(id);
  }

  @Override
  public List<Long> groups() {
    return ProcessStatusFile.groups();
  }

  @Override
  public void setGroups(List<Long> groups) {
    try (Arena arena = Arena.ofConfined()) {
      int[] ids = groups.stream().mapToInt(Long::intValue).toArray();
      SETGROUPS.callOrThrow(ids.length, arena.allocateFrom(JAVA_INT, ids).address());
    }
  }

  @Override
  public void initGroups(String user, long extraGroup) {
    try (Arena arena = Arena.ofConfined()) {
      INITGROUPS.callOrThrow(arena.allocateFrom(user).address(), extraGroup);
    }
  }

  @Override
  public int umask() {
    return ProcessStatusFile.umask();
  }

  @Override
  public void setUmask(int mask) {
    UMASK.call(mask);
  }

  @Override
  public long[] resourceUsage(boolean ofThisThread) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment rusage = arena.allocate(JAVA_LONG, RUSAGE_WORDS);
      GETRUSAGE.callOrThrow(ofThisThread ? 1 : 0, rusage.address());
      long[] words = rusage.toArray(JAVA_LONG);
      // It opens with two timevals, each of two words.
      long[] usage = Arrays.copyOfRange(words, 2, RUSAGE_WORDS);
      usage[0] = words[0] * MICROS_PER_SECOND + words[1];
      usage[1] = words[2] * MICROS_PER_SECOND + words[3];
      return usage;
    }
  }

  @Override
  public void replaceProcess(String executable, List<String> arguments, List<String> environment) {
    try (Arena arena = Arena.ofConfined()) {
      CLOSE_RANGE.callOrThrow(3, Integer.MAX_VALUE, CLOSE_RANGE_CLOEXEC);
      EXECVE.callOrThrow(
          arena.allocateFrom(executable).address(),
          PosixSpawn.stringArray(arena, arguments),
          PosixSpawn.stringArray(arena, environment));
    }
  }
}
