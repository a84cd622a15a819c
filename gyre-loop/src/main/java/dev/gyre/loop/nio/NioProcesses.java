package dev.gyre.loop.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessStatusFile;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Processes through {@link ProcessBuilder}, which knows three descriptors and two signals. */
public final class NioProcesses implements ProcessBackend {
  private static final int USAGE_FIELDS = 16;

  /** Costs nothing until it is used. */
  public NioProcesses() {}

  @Override
  public Child spawn(Launch launch) {
    return NioChild.start(launch);
  }

  @Override
  public void kill(long pid, int signal) {
    if (pid > 0 && ProcessHandle.of(pid).isEmpty()) {
      throw new SystemException(ErrorCode.ESRCH, "kill");
    }
    if (!killThroughShell(pid, signal)) {
      throw new SystemException(pid > 0 ? ErrorCode.EPERM : ErrorCode.ESRCH, "kill");
    }
  }

  /** The JDK sends only SIGTERM and SIGKILL, and not to itself or to a group. */
  static boolean killThroughShell(long pid, int signal) {
    try {
      return new ProcessBuilder("/bin/sh", "-c", "kill -" + signal + " " + pid)
              .redirectInput(Redirect.from(Redirect.DISCARD.file()))
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException noShell) {
      SystemException failure = unsupported("kill");
      failure.addSuppressed(noShell);
      throw failure;
    }
  }

  @Override
  public void die(int signal) {
    Runtime.getRuntime().halt(NioChild.SIGNALLED + signal); // The nearest that the JDK can come.
  }

  @Override
  public long id(Identity which) {
    return ProcessStatusFile.id(which);
  }

  @Override
  public void setId(Identity which, long id) {
    if (id != id(which)) {
      throw unsupported("setid");
    }
  }

  @Override
  public List<Long> groups() {
    return ProcessStatusFile.groups();
  }

  @Override
  public void setGroups(List<Long> groups) {
    throw unsupported("setgroups");
  }

  @Override
  public void initGroups(String user, long extraGroup) {
    throw unsupported("initgroups");
  }

  @Override
  public int umask() {
    return ProcessStatusFile.umask();
  }

  @Override
  public void setUmask(int mask) {
    if (mask != umask()) {
      throw unsupported("umask");
    }
  }

  /** The JDK knows only the sum of the two times, which is given as the user's. */
  @Override
  public long[] resourceUsage(boolean ofThisThread) {
    if (ofThisThread) {
      throw unsupported("getrusage");
    }
    Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    long[] usage = new long[USAGE_FIELDS];
    usage[0] = TimeUnit.MICROSECONDS.convert(used);
    return usage;
  }

  @Override
  public void replaceProcess(String executable, List<String> arguments, List<String> environment) {
    throw unsupported("execve");
  }

  static SystemException unsupported(String syscall) {
    return new SystemException(ErrorCode.ENOTSUP, syscall);
  }
}
