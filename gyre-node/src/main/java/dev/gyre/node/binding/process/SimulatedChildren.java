package dev.gyre.node.binding.process;

import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.SimulatedProcess;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.permission.PermissionFlags;
import dev.gyre.node.runtime.AddressBook;
import dev.gyre.node.runtime.EngineChoice;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy;
import dev.gyre.node.runtime.SimulatedPrograms;
import dev.gyre.node.runtime.Stdio;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs Node programs as processes of a simulation, each on a thread of this JVM. */
public final class SimulatedChildren implements SimulatedProcess.Loader {
  /** What such a child is launched as. It is no file. */
  public static final String EXECUTABLE = "/simulated/node";

  private final NodeOptions parent;
  private final SimulatedThread starter;

  /** A child has its parent's engine and view of the files, and no more rights than it. */
  public SimulatedChildren(NodeOptions parent, SimulatedThread starter) {
    this.parent = parent;
    this.starter = starter;
  }

  @Override
  public @Nullable Consumer<SimulatedThread> find(ProcessBackend.Launch launch) {
    if (!launch.executable().equals(EXECUTABLE)) {
      return null;
    }
    List<String> words = launch.arguments().subList(1, launch.arguments().size());
    int flags = countFlags(words);
    int firstArgument = flags < words.size() && words.get(flags).equals("--") ? flags + 1 : flags;
    NodeOptions options =
        new NodeOptions()
            .flags(words.subList(0, flags))
            .arguments(words.subList(firstArgument, words.size()))
            .environment(launch.environment())
            .workingDirectory(Path.of(launch.directory()).normalize().toString())
            .execPath(parent.execPath())
            .fileView(parent.fileView())
            .engine(parent.engine())
            .sharedEngine(parent.sharedEngine())
            .maxTickDepth(parent.maxTickDepth());
    try {
      options.policy(new Both(parent.policy(), PermissionFlags.policyOf(options)));
      EngineChoice.limitsOf(options);
    } catch (IllegalArgumentException badFlags) {
      throw starter.refuse("a child process that cannot start: " + badFlags.getMessage());
    }
    return thread -> start(options, thread);
  }

  private int countFlags(List<String> words) {
    int next = 0;
    while (next < words.size() && words.get(next).matches("(?s)-(?!-$).+")) {
      int width = NodeFlag.width(words, next);
      if (width == 0 || next + width > words.size() || words.get(next).startsWith("--env-file")) {
        throw starter.refuse("a child process with the option " + words.get(next));
      }
      next += width;
    }
    return next;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the parent, as the exit code.
  private void start(NodeOptions options, SimulatedThread thread) {
    Stdio streams = new Streams(thread.process());
    new NodeInstance(SimulatedPrograms.attachFurther(options.stdio(streams), thread, parent))
        .start()
        .whenComplete(
            (code, failure) -> {
              if (failure instanceof Exception || failure instanceof OutOfMemoryError) {
                thread.refuse("a child process that ends with " + failure);
              }
              thread.leave();
            });
  }

  private record Streams(SimulatedProcess process) implements Stdio {
    @Override
    public void write(int fd, ByteBuffer bytes) {
      process.write(fd, bytes);
    }

    @Override
    public InputStream input() {
      return new InputStream() {
        @Override
        public int read() {
          byte[] one = new byte[1];
          return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
          int count = length == 0 ? 0 : process.read(ByteBuffer.wrap(bytes, offset, length));
          return count == 0 && length > 0 ? -1 : count;
        }
      };
    }
  }

  private record Both(Policy outer, Policy own) implements Policy {
    @Override
    public boolean allows(Permission permission, String resource) {
      return own.allows(permission, resource) && outer.allows(permission, resource);
    }

    @Override
    public void check(Permission permission, String resource) {
      own.check(permission, resource);
      outer.check(permission, resource);
    }

    @Override
    public AddressBook addresses() {
      return outer.addresses();
    }
  }
}
