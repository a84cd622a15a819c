package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessBackend.Channel;
import dev.gyre.loop.spi.ProcessBackend.Launch;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One call of {@code posix_spawn}, the only safe way for a JVM to fork. Needs glibc 2.34. */
final class PosixSpawn {
  private static final CFunction SPAWN = CFunction.returningInt("posix_spawn");
  private static final CFunction ACTIONS_INIT = action("init");
  private static final CFunction ACTIONS_DESTROY = action("destroy");
  private static final CFunction ADD_DUP2 = action("adddup2");
  private static final CFunction ADD_OPEN = action("addopen");
  private static final CFunction ADD_CLOSE = action("addclose");
  private static final CFunction ADD_CLOSE_FROM = action("addclosefrom_np");
  private static final CFunction ADD_CHDIR = action("addchdir_np");
  private static final CFunction ATTRIBUTES_INIT = attribute("init");
  private static final CFunction SET_FLAGS = attribute("setflags");
  private static final CFunction SET_DEFAULT_SIGNALS = attribute("setsigdefault");
  private static final CFunction SOCKETPAIR = CFunction.returningInt("socketpair");
  private static final CFunction FCNTL = CFunction.returningInt("fcntl");
  private static final CFunction CLOSE = CFunction.returningInt("close");

  /** Room for any of the opaque structures. */
  private static final int OPAQUE_BYTES = 512;

  private static final int POSIX_SPAWN_SETSIGDEF = 0x04;
  private static final int POSIX_SPAWN_SETSIGMASK = 0x08;
  private static final int POSIX_SPAWN_SETSID = 0x80;
  private static final int AF_UNIX = 1;
  private static final int SOCK_STREAM_CLOEXEC = 1 | 0x80000;
  private static final int F_GETFL = 3;
  private static final int F_SETFL = 4;
  private static final int F_DUPFD_CLOEXEC = 1030;
  private static final int O_RDWR = 2;
  private static final int O_NONBLOCK = 0x800;
  private static final int STANDARD_DESCRIPTORS = 3;

  private final Launch launch;
  private final Arena arena;
  private final long actions;
  private final Map<Integer, Channel> ourEnds = new HashMap<>();
  private final List<Long> temporaries = new ArrayList<>();

  private PosixSpawn(Launch launch, Arena arena) {
    this.launch = launch;
    this.arena = arena;
    this.actions = opaque().address();
  }

  static LinuxChild start(Launch launch) {
    try (Arena arena = Arena.ofConfined()) {
      return new PosixSpawn(launch, arena).run();
    }
  }

  private LinuxChild run() {
    check(ACTIONS_INIT.call(actions));
    try {
      for (int fd = 0; fd < launch.descriptors().size(); fd++) {
        arrange(fd, launch.descriptors().get(fd));
      }
      // The JVM opens its own descriptors without close-on-exec.
      check(ADD_CLOSE_FROM.call(actions, launch.descriptors().size()));
      check(ADD_CHDIR.call(actions, string(launch.directory())));
      return new LinuxChild(execute(), ourEnds);
    } catch (RuntimeException e) {
      ourEnds.values().forEach(channel -> CLOSE.call(channel.descriptor()));
      throw e;
    } finally {
      temporaries.forEach(descriptor -> CLOSE.call(descriptor));
      ACTIONS_DESTROY.call(actions);
    }
  }

  private void arrange(int fd, int source) {
    if (source == ProcessBackend.IGNORE) {
      check(
          fd < STANDARD_DESCRIPTORS
              ? ADD_OPEN.call(actions, fd, string("/dev/null"), O_RDWR, 0)
              : ADD_CLOSE.call(actions, fd));
      return;
    }
    long original = source == ProcessBackend.PIPE ? newPipe(fd) : source;
    // A copy above all the child's numbers, so that placing one cannot overwrite another.
    long copy = FCNTL.call(original, F_DUPFD_CLOEXEC, launch.descriptors().size());
    temporaries.add(CFunction.check(copy, "spawn"));
    check(ADD_DUP2.call(actions, copy, fd));
    if (fd < STANDARD_DESCRIPTORS) {
      // Ordinary programs fail on standard streams that do not block.
      FCNTL.call(copy, F_SETFL, FCNTL.call(copy, F_GETFL) & ~O_NONBLOCK);
    }
  }

  /** As in Node it is a socket pair, which goes both ways and can carry descriptors. */
  private long newPipe(int fd) {
    DescriptorReserve.require(2, "spawn");
    MemorySegment ends = arena.allocate(JAVA_INT, 2);
    CFunction.check(SOCKETPAIR.call(AF_UNIX, SOCK_STREAM_CLOEXEC, 0, ends.address()), "spawn");
    ourEnds.put(fd, new Channel(ends.getAtIndex(JAVA_INT, 0), null, null));
    long childsEnd = ends.getAtIndex(JAVA_INT, 1);
    temporaries.add(childsEnd);
    return childsEnd;
  }

  private int execute() {
    MemorySegment pid = arena.allocate(JAVA_INT);
    long errno = spawn(pid, launch.executable(), launch.arguments());
    if (errno == -ErrorCode.ENOEXEC.errno()) {
      // As for execvp, a script without "#!" belongs to the shell.
      List<String> arguments = new ArrayList<>(List.of("/bin/sh", launch.executable()));
      arguments.addAll(launch.arguments().subList(1, launch.arguments().size()));
      errno = spawn(pid, "/bin/sh", arguments);
    }
    check(errno);
    return pid.get(JAVA_INT, 0);
  }

  private long spawn(MemorySegment pid, String executable, List<String> arguments) {
    List<String> variables = new ArrayList<>();
    launch.environment().forEach((name, value) -> variables.add(name + "=" + value));
    return SPAWN.call(
        pid.address(),
        string(executable),
        actions,
        attributes(),
        stringArray(arena, arguments),
        stringArray(arena, variables));
  }

  /** The child starts with no signal blocked or ignored, whatever the JVM has done with them. */
  private long attributes() {
    long attributes = opaque().address();
    check(ATTRIBUTES_INIT.call(attributes));
    check(SET_DEFAULT_SIGNALS.call(attributes, opaque().fill((byte) -1).address()));
    int session = launch.detached() ? POSIX_SPAWN_SETSID : 0;
    check(SET_FLAGS.call(attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | session));
    return attributes;
  }

  /** The address of an array of C strings that ends with a null pointer. */
  static long stringArray(Arena arena, List<String> strings) {
    MemorySegment array = arena.allocate(ADDRESS, strings.size() + 1L);
    for (int i = 0; i < strings.size(); i++) {
      array.setAtIndex(ADDRESS, i, arena.allocateFrom(strings.get(i)));
    }
    return array.address();
  }

  private long string(String text) {
    return arena.allocateFrom(text).address();
  }

  private MemorySegment opaque() {
    return arena.allocate(OPAQUE_BYTES, Long.BYTES);
  }

  /** This family of functions returns its error number. */
  private static void check(long errno) {
    if (errno != 0) {
      throw new SystemException(ErrorCode.ofErrno((int) errno), "spawn");
    }
  }

  private static CFunction action(String name) {
    return CFunction.returningInt("posix_spawn_file_actions_" + name);
  }

  private static CFunction attribute(String name) {
    return CFunction.returningInt("posix_spawnattr_" + name);
  }
}
