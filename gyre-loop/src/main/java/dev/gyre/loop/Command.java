package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.ProcessBackend;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A program to start, and how. No shell reads the arguments. Descriptors 0 to 2 are pipes unless
 * set otherwise, and the child gets no others that were not asked for.
 *
 * <pre>{@code
 * ChildProcess child = Command.of("ls", "-l").start(loop, exit -> System.out.println(exit));
 * child.pipe(1).read(bytes -> ..., () -> child.pipe(1).close());
 * }</pre>
 */
public final class Command {
  private static final String DEFAULT_PATH = "/usr/local/bin:/bin:/usr/bin";
  private static final int HIGHEST_DESCRIPTOR = 1023;

  private final String program;
  private final List<String> arguments;
  private final List<Integer> descriptors =
      new ArrayList<>(Collections.nCopies(3, ProcessBackend.PIPE));
  private Map<String, String> environment = System.getenv();
  private String directory = System.getProperty("user.dir");
  private boolean detached;

  private Command(List<String> words) {
    words.forEach(Command::checked);
    this.program = words.get(0);
    this.arguments = words;
  }

  /**
   * A program without a slash in its name is looked for on the child's {@code PATH}.
   *
   * @throws IllegalArgumentException here and in the other methods, for text with a null character
   */
  public static Command of(String program, String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.add(0, requireNonNull(program, "program"));
    return new Command(words);
  }

  /**
   * The name that the program finds before its arguments. The NIO backend always gives its path.
   */
  public Command name(String name) {
    arguments.set(0, checked(name));
    return this;
  }

  /** Where the child starts. The default is the JVM's working directory. */
  public Command directory(Path directory) {
    this.directory = directory.toAbsolutePath().toString();
    return this;
  }

  /** The child's whole environment. The default is the JVM's. */
  public Command environment(Map<String, String> environment) {
    environment.forEach((name, value) -> checked(name + value));
    this.environment = new LinkedHashMap<>(environment);
    return this;
  }

  /** Makes the child lead a session of its own, so that the terminal's signals do not reach it. */
  public Command detached() {
    detached = true;
    return this;
  }

  /** Connects the child's descriptor {@code fd} to {@link ChildProcess#pipe}. */
  public Command pipe(int fd) {
    return connect(fd, ProcessBackend.PIPE);
  }

  /** Connects the child's descriptor to the null device, or leaves it closed if it is above 2. */
  public Command ignore(int fd) {
    return connect(fd, ProcessBackend.IGNORE);
  }

  /** Gives the child, as {@code fd}, the descriptor {@code ours} of this process. */
  public Command inherit(int fd, int ours) {
    if (ours < 0) {
      throw new IllegalArgumentException("A descriptor cannot be negative: " + ours);
    }
    return connect(fd, ours);
  }

  /**
   * Starts the program. Call on the loop's thread. {@code onExit} runs in a poll phase when it has
   * ended, which may be before all of its output has been read.
   *
   * @throws SystemException {@code ENOENT} if the program or the directory is missing, {@code
   *     EACCES} if it may not be run, and on the NIO backend {@code ENOTSUP} for {@link #detached}
   *     or a descriptor that is neither a pipe, ignored, nor inherited under its own number 0 to 2
   */
  public ChildProcess start(EventLoop loop, Consumer<ChildProcess.Exit> onExit) {
    loop.core.owner.checkOpen("start");
    requireNonNull(onExit, "onExit");
    ProcessBackend.Launch launch =
        new ProcessBackend.Launch(
            executable(),
            List.copyOf(arguments),
            directory,
            environment,
            List.copyOf(descriptors),
            detached);
    ProcessBackend.Child child;
    try {
      child = loop.core.backend.processes().spawn(launch);
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), "spawn", program, null);
    }
    return new ChildProcess(loop, program, child, onExit);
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

  private Command connect(int fd, int source) {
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
