package dev.gyre.loop.spi;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A backend's way to other processes, and to the attributes of this one. Every failure is a {@link
 * SystemException}, with {@code ENOTSUP} for what the backend cannot do. Signals go by their
 * numbers on Linux.
 */
public interface ProcessBackend {
  /** In {@link Launch#descriptors}: a new pipe between the child and this process. */
  int PIPE = -1;

  /** In {@link Launch#descriptors}: the null device for 0 to 2, and closed beyond them. */
  int IGNORE = -2;

  /**
   * What to start.
   *
   * @param executable an absolute path
   * @param arguments the first is the name by which the program knows itself
   * @param descriptors for each of the child's descriptors, one of ours or one of the constants
   */
  record Launch(
      String executable,
      List<String> arguments,
      String directory,
      Map<String, String> environment,
      List<Integer> descriptors,
      boolean detached) {}

  /** Our end of a pipe to a child: a descriptor, or else -1 and a stream. */
  record Channel(int descriptor, @Nullable InputStream in, @Nullable OutputStream out) {}

  /** How a child ended: by a signal, or else, with signal 0, by exiting with a code. */
  record Status(int code, int signal) {}

  /** A running child. */
  interface Child {
    long pid();

    /** Our ends of the pipes, by the child's descriptor. The caller must close them. */
    Map<Integer, Channel> channels();

    /** Signals the child, and never a later process with its id. Safe from any thread. */
    void kill(int signal);

    /** Tells {@code listener}, on any thread, when the child has ended. Called once. */
    void onEnd(Consumer<Status> listener);
  }

  /** A child of the real process. */
  interface RealChild extends Child {
    long WAITER_STACK_BYTES = 256 << 10;

    /** Blocks until the child has ended. */
    Status await();

    /** A thread, and not SIGCHLD: that handler would belong to the whole JVM. */
    @Override
    default void onEnd(Consumer<Status> listener) {
      Thread waiter =
          new Thread(
              null, () -> listener.accept(await()), "gyre-child-" + pid(), WAITER_STACK_BYTES);
      waiter.setDaemon(true);
      waiter.start();
    }
  }

  Child spawn(Launch launch);

  /** Whether this program need not be on the disk, as when a recording takes its place. */
  default boolean standsInFor(String program) {
    return false;
  }

  /** As {@code kill(2)}: signal 0 only tests, and a negative id names a group. */
  void kill(long pid, int signal);

  /** Sets a process's nice value, as {@code setpriority(2)}. Id 0 is this process. */
  default void setPriority(long pid, int priority) {
    throw new SystemException(ErrorCode.ENOTSUP, "setpriority");
  }

  /** Ends this process by a signal, whatever handles that signal now. */
  void die(int signal);

  /** The user and group ids of a process. */
  enum Identity {
    UID,
    EUID,
    GID,
    EGID
  }

  long id(Identity which);

  void setId(Identity which, long id);

  /** The supplementary groups. */
  List<Long> groups();

  void setGroups(List<Long> groups);

  /** Sets the supplementary groups to those of a user, and one more. */
  void initGroups(String user, long extraGroup);

  /** The mask of permissions that new files do not get. */
  int umask();

  void setUmask(int mask);

  /**
   * The 16 fields of {@code getrusage(2)}, with the two times in microseconds, and 0 for any that
   * is not known.
   */
  long[] resourceUsage(boolean ofThisThread);

  /** As {@code execve(2)}, keeping only descriptors 0 to 2. Returns only by throwing. */
  void replaceProcess(String executable, List<String> arguments, List<String> environment);
}
