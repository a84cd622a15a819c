package dev.gyre.loop.processes;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ChildProcess;
import dev.gyre.loop.Command;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.turn.EventLoopImpl;
import dev.gyre.loop.turn.Loop;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What is behind {@link Command}. */
public final class CommandImpl implements Command {
  private static final String DEFAULT_PATH = "/usr/local/bin:/bin:/usr/bin";
  private static final int HIGHEST_DESCRIPTOR = 1023;

  private final String program;
  private final List<String> arguments;
  private final List<Integer> descriptors =
      new ArrayList<>(Collections.nCopies(3, ProcessBackend.PIPE));
  private Map<String, String> environment = System.getenv();
  private String directory = System.getProperty("user.dir");
  private boolean detached;

  private CommandImpl(List<String> words) {
    words.forEach(CommandImpl::checked);
    this.program = words.get(0);
    this.arguments = words;
  }

  public static CommandImpl of(String program, String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.add(0, requireNonNull(program, "program"));
    return new CommandImpl(words);
  }

  @Override
  public CommandImpl name(String name) {
    arguments.set(0, checked(name));
    return this;
  }

  @Override
  public CommandImpl directory(Path directory) {
    this.directory = directory.toAbsolutePath().toString();
    return this;
  }

  @Override
  public CommandImpl environment(Map<String, String> environment) {
    environment.forEach((name, value) -> checked(name + value));
    this.environment = new LinkedHashMap<>(environment);
    return this;
  }

  @Override
  public CommandImpl detached() {
    detached = true;
    return this;
  }

  @Override
  public CommandImpl pipe(int fd) {
    return connect(fd, ProcessBackend.PIPE);
  }

  @Override
  public CommandImpl ignore(int fd) {
    return connect(fd, ProcessBackend.IGNORE);
  }

  @Override
  public CommandImpl inherit(int fd, int ours) {
    if (ours < 0) {
      throw new IllegalArgumentException("A descriptor cannot be negative: " + ours);
    }
    return connect(fd, ours);
  }

  @Override
  public ChildProcessImpl start(EventLoop owner, Consumer<ChildProcess.Exit> onExit) {
    Loop loop = EventLoopImpl.coreOf(owner);
    loop.owner.checkOpen("start");
    requireNonNull(onExit, "onExit");
    ProcessBackend.Launch launch =
        new ProcessBackend.Launch(
            loop.backend.processes().standsInFor(program) && !program.contains("/")
                ? "/" + program
                : executable(),
            List.copyOf(arguments),
            directory,
            environment,
            List.copyOf(descriptors),
            detached);
    ProcessBackend.Child child;
    try {
      child = loop.backend.processes().spawn(launch);
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), "spawn", program, null);
    }
    return new ChildProcessImpl(loop, program, child, onExit);
  }

  /** As a shell does, it passes over a file that may not be run, and blames it if no other fits. */
  private String executable() {
    if (program.contains("/")) {
      return inDirectory(program);
    }
    ErrorCode failure = ErrorCode.ENOENT;
    for (String folder : environment.getOrDefault("PATH", DEFAULT_PATH).split(":", -1)) {
      File candidate = new File(inDirectory(folder), program);
      if (candidate.isFile()) {
        if (candidate.canExecute()) {
          return candidate.getPath();
        }
        failure = ErrorCode.EACCES;
      }
    }
    throw new SystemException(failure, "spawn", program, null);
  }

  private String inDirectory(String path) {
    return path.startsWith("/") ? path : directory + "/" + path;
  }

  private CommandImpl connect(int fd, int source) {
    if (fd < 0 || fd > HIGHEST_DESCRIPTOR) {
      throw new IllegalArgumentException(
          "A child's descriptor must be from 0 to " + HIGHEST_DESCRIPTOR + ", not " + fd);
    }
    while (descriptors.size() <= fd) {
      descriptors.add(ProcessBackend.IGNORE);
    }
    descriptors.set(fd, source);
    return this;
  }

  private static String checked(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException("A command cannot contain a null character");
    }
    return text;
  }
}
