package dev.gyre.loop;

import java.nio.file.Path;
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
public interface Command {

  /**
   * A program without a slash in its name is looked for on the child's {@code PATH}.
   *
   * @throws IllegalArgumentException here and in the other methods, for text with a null character
   */
  static Command of(String program, String... arguments) {
    return Installed.MACHINERY.command(program, arguments);
  }

  /**
   * The name that the program finds before its arguments. The NIO backend always gives its path.
   */
  Command name(String name);

  /** Where the child starts. The default is the JVM's working directory. */
  Command directory(Path directory);

  /** The child's whole environment. The default is the JVM's. */
  Command environment(Map<String, String> environment);

  /** Makes the child lead a session of its own, so that the terminal's signals do not reach it. */
  Command detached();

  /** Connects the child's descriptor {@code fd} to {@link ChildProcess#pipe}. */
  Command pipe(int fd);

  /** Connects the child's descriptor to the null device, or leaves it closed if it is above 2. */
  Command ignore(int fd);

  /** Gives the child, as {@code fd}, the descriptor {@code ours} of this process. */
  Command inherit(int fd, int ours);

  /**
   * Starts the program. Call on the loop's thread. {@code onExit} runs in a poll phase when it has
   * ended, which may be before all of its output has been read.
   *
   * @throws SystemException {@code ENOENT} if the program or the directory is missing, {@code
   *     EACCES} if it may not be run, and on the NIO backend {@code ENOTSUP} for {@link #detached}
   *     or a descriptor that is neither a pipe, ignored, nor inherited under its own number 0 to 2
   */
  ChildProcess start(EventLoop loop, Consumer<ChildProcess.Exit> onExit);
}
