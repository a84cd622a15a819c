package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessBackend.Channel;
import dev.gyre.loop.spi.ProcessBackend.Status;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/** A child made by {@link PosixSpawn}. */
final class LinuxChild implements ProcessBackend.RealChild {
  private static final CFunction KILL = CFunction.returningInt("kill");
  private static final CFunction WAITID = CFunction.returningInt("waitid");
  private static final CFunction WAITPID = CFunction.returningInt("waitpid");

  private static final int P_PID = 1;
  private static final int WEXITED = 4;
  private static final int WNOWAIT = 0x01000000;
  private static final int SIGINFO_BYTES = 128;

  private final int pid;
  private final Map<Integer, Channel> channels;
  private boolean reaped; // Guarded by this.

  LinuxChild(int pid, Map<Integer, Channel> channels) {
    this.pid = pid;
    this.channels = channels;
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public Map<Integer, Channel> channels() {
    return channels;
  }

  @Override
  public synchronized void kill(int signal) {
    if (reaped) {
      throw new SystemException(ErrorCode.ESRCH, "kill");
    }
    KILL.callOrThrow(pid, signal);
  }

  /** The wait leaves a zombie, so that the id is not given to another while kill() may use it. */
  @Override
  public Status await() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(SIGINFO_BYTES, Long.BYTES);
      WAITID.callOrThrow(P_PID, pid, result.address(), WEXITED | WNOWAIT);
      synchronized (this) {
        reaped = true;
        WAITPID.callOrThrow(pid, result.address(), 0);
      }
      int status = result.get(JAVA_INT, 0);
      return new Status((status >> 8) & 0xff, status & 0x7f);
    }
  }
}
