package dev.gyre.node.binding.process;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.ChildProcess;
import dev.gyre.loop.Command;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.Signal;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Child processes. A request is an array: the program, its arguments with its name first, the
 * directory, the names and values of the environment in turn, whether it is detached, and for each
 * descriptor {@code "pipe"}, {@code "ignore"} or one of ours.
 */
public final class ChildrenBinding implements Binding {
  private final NodeInstance node;
  private final @Nullable SimulatedThread simulated;
  private final Map<Object, ChildProcess> running = new HashMap<>();

  public ChildrenBinding(NodeInstance node) {
    this.node = node;
    simulated = node.options().simulatedThread();
    // A program that does not own the process ends without it, and must leave nothing running.
    if (!node.policy().allows(Permission.PROCESS, "children")
        && (simulated == null || !simulated.process().isChild())) {
      node.onClose(() -> running.values().forEach(child -> child.kill(Signal.SIGKILL)));
    }
  }

  @Override
  public void define(Exports exports) {
    exports.value("ownsStdio", node.stdio().isProcess() || simulated != null);
    exports.function("spawn", args -> spawn(args.array(0), args.callback(1)));
    exports.function("pid", args -> child(args).pid());
    exports.function("pipe", args -> child(args).pipe(args.int32(1)));
    exports.function("kill", args -> kill(child(args), args.int32(1)));
    exports.action("ref", args -> child(args).ref());
    exports.action("unref", args -> child(args).unref());
    exports.function("run", this::run);
    exports.action("acceptDescriptors", args -> pipe(args).acceptDescriptors());
    exports.function("takeDescriptor", args -> pipe(args).takeDescriptor());
    exports.action("writeWithDescriptor", ChildrenBinding::writeWithDescriptor);
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.equals("run");
  }

  private ChildProcess spawn(Args request, JsFunction onExit) {
    Object key = new Object();
    ChildProcess child =
        command(request)
            .start(
                node.loop(),
                exit -> {
                  running.remove(key);
                  onExit.call(exit.code(), exit.signal());
                });
    running.put(key, child);
    return child;
  }

  private static boolean kill(ChildProcess child, int signal) {
    return signal == 0 ? child.isActive() : child.kill(SignalsBinding.signal(signal));
  }

  /** Takes a request, the input of each descriptor, the time and size limits, and their signal. */
  private Map<String, Object> run(Args args) {
    Command command = command(args.array(0));
    Args stdio = args.array(0).array(5);
    Args inputs = args.array(1);
    // A loop of its own, because none of the program's callbacks may run meanwhile.
    try (EventLoop loop =
        simulated == null
            ? EventLoop.builder().backend(node.loop().backendName()).build()
            : simulated.openLoop()) {
      BlockingRun run =
          new BlockingRun(loop, command, args.number(3), SignalsBinding.signal(args.int32(4)));
      for (int fd = 0; fd < stdio.count(); fd++) {
        if (stdio.isString(fd) && stdio.string(fd).equals("pipe")) {
          run.exchange(fd, inputs.isNullish(fd) ? ByteBuffer.allocate(0) : inputs.bytes(fd));
        }
      }
      return run.finish(Duration.ofMillis(args.int64(2)));
    }
  }

  private Command command(Args request) {
    node.policy().check(Permission.CHILD_PROCESS, request.string(0));
    List<String> words = request.strings(1);

    String program = request.string(0);
    if (simulated != null) {
      simulated
          .process()
          .prepareToSpawn(new SimulatedChildren(node.options(), simulated), node.stdio()::write);
      List<String> nodesWords = NodeCommands.wordsOf(program, words, node.options().execPath());
      if (nodesWords != null) {
        program = SimulatedChildren.EXECUTABLE;
        words = nodesWords;
      }
    }
    Command command =
        Command.of(program, words.subList(1, words.size()).toArray(String[]::new))
            .name(words.get(0))
            .directory(Path.of(node.workingDirectory().path()).resolve(request.string(2)))
            .environment(environment(request.strings(3)));
    Args stdio = request.array(5);
    for (int fd = 0; fd < stdio.count(); fd++) {
      if (!stdio.isString(fd)) {
        command.inherit(fd, stdio.int32(fd));
      } else if (stdio.string(fd).equals("pipe")) {
        command.pipe(fd);
      } else {
        command.ignore(fd);
      }
    }
    return request.bool(4) ? command.detached() : command;
  }

  private static void writeWithDescriptor(Args args) {
    JsFunction done = args.callback(3);
    pipe(args)
        .writeWithDescriptor(args.pin(1, done), args.int32(2), (error, unused) -> done.call(error));
  }

  /** The variables in a list of names and values in turn. */
  public static Map<String, String> environment(List<String> namesAndValues) {
    Map<String, String> environment = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.size(); i += 2) {
      environment.put(namesAndValues.get(i), namesAndValues.get(i + 1));
    }
    return environment;
  }

  private static Pipe pipe(Args args) {
    return args.handle(0, Pipe.class);
  }

  private static ChildProcess child(Args args) {
    return args.handle(0, ChildProcess.class);
  }
}
