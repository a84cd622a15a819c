package dev.gyre.loop.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessBackend.Channel;
import dev.gyre.loop.spi.ProcessBackend.Launch;
import dev.gyre.loop.spi.ProcessBackend.Status;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child that is a {@link Process}. */
final class NioChild implements ProcessBackend.RealChild {
  /** The JDK reports death by a signal as an exit code: this plus the signal. */
  static final int SIGNALLED = 128;

  private static final int SIGKILL = 9;
  private static final int SIGTERM = 15;
  private static final Pattern ERRNO = Pattern.compile("error[=:] ?(\\d+)");

  private final Process process;
  private final Map<Integer, Channel> channels = new HashMap<>();
  private final Set<Integer> signalsSent = ConcurrentHashMap.newKeySet();

  private NioChild(Process process, List<Integer> descriptors) {
    this.process = process;
    List<Channel> standard =
        List.of(
            new Channel(-1, null, process.getOutputStream()),
            new Channel(-1, process.getInputStream(), null),
            new Channel(-1, process.getErrorStream(), null));
    for (int fd = 0; fd < standard.size(); fd++) {
      if (descriptors.get(fd) == ProcessBackend.PIPE) {
        channels.put(fd, standard.get(fd));
      }
    }
  }

  static NioChild start(Launch launch) {
    List<Integer> descriptors = launch.descriptors();
    if (launch.detached()
        || descriptors.stream().skip(3).anyMatch(source -> source != ProcessBackend.IGNORE)) {
      throw NioProcesses.unsupported("spawn");
    }
    DescriptorReserve.require(2 * Collections.frequency(descriptors, ProcessBackend.PIPE), "spawn");
    List<String> command = new ArrayList<>(launch.arguments());
    command.set(0, launch.executable());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(new File(launch.directory()))
            .redirectInput(redirect(0, descriptors.get(0)))
            .redirectOutput(redirect(1, descriptors.get(1)))
            .redirectError(redirect(2, descriptors.get(2)));
    builder.environment().clear();
    builder.environment().putAll(launch.environment());
    try {
      return new NioChild(builder.start(), descriptors);
    } catch (IOException e) {
      Matcher errno = ERRNO.matcher(String.valueOf(e.getMessage()));
      SystemException failure =
          new SystemException(
              errno.find() ? ErrorCode.ofErrno(Integer.parseInt(errno.group(1))) : ErrorCode.EIO,
              "spawn");
      failure.addSuppressed(e);
      throw failure;
    }
  }

  private static Redirect redirect(int fd, int source) {
    if (source == ProcessBackend.PIPE) {
      return Redirect.PIPE;
    } else if (source == ProcessBackend.IGNORE) {
      return fd == 0 ? Redirect.from(Redirect.DISCARD.file()) : Redirect.DISCARD;
    } else if (source == fd) {
      return Redirect.INHERIT;
    }
    throw NioProcesses.unsupported("spawn");
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public Map<Integer, Channel> channels() {
    return channels;
  }

  @Override
  public void kill(int signal) {
    signalsSent.add(signal);
    // Through the handle, because Process.destroy() would also close the pipes.
    boolean sent =
        process.isAlive()
            && switch (signal) {
              case SIGTERM -> process.toHandle().destroy();
              case SIGKILL -> process.toHandle().destroyForcibly();
              default -> NioProcesses.killThroughShell(pid(), signal);
            };
    if (!sent) {
      throw new SystemException(ErrorCode.ESRCH, "kill");
    }
  }

  /** A code counts as a signal only if that signal was sent from here. */
  @Override
  public Status await() {
    int code = process.onExit().join().exitValue();
    int signal = code - SIGNALLED;
    return signal > 0 && signalsSent.contains(signal) ? new Status(0, signal) : new Status(code, 0);
  }
}
