package dev.gyre.node.binding.worker;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.Args;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy.Permission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Worker threads, each a program of its own with its parent's policy, profile and backend. */
public final class ThreadsBinding implements Binding {
  private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(2);

  private final NodeInstance node;
  private final Set<WorkerThread> started = new HashSet<>();

  public ThreadsBinding(NodeInstance node) {
    this.node = node;
    node.onClose(
        () -> {
          started.forEach(WorkerThread::terminate);
          started.forEach(worker -> worker.awaitEnd(PATIENCE_AT_EXIT));
        });
  }

  @Override
  public void define(Exports exports) {
    exports.action("checkAllowed", args -> node.policy().check(Permission.WORKER, args.string(0)));
    exports.function("unknownFlags", args -> unknownFlags(args.strings(0)));
    exports.function("start", this::start);
    exports.function("idOf", args -> worker(args).id);
    exports.action("terminate", args -> worker(args).terminate());
    exports.action("forget", args -> started.remove(worker(args)));
    exports.action("setCwd", args -> worker(args).setWorkingDirectory(args.string(1)));
    exports.action(
        "setReferenced", args -> PortsBinding.setReferenced(worker(args).ended, args.bool(1)));
    exports.function(
        "isRunning", args -> args.handle(0, Family.class).runningThreads.contains(args.int32(1)));
    if (node.options().attachment() instanceof WorkerThread self) {
      exports.value("ownId", self.id);
      exports.function("takeBriefing", args -> self.takeBriefing().toJs());
    }
  }

  private WorkerThread start(Args args) {
    node.policy().check(Permission.WORKER, args.string(1));
    Map<String, String> environment = new LinkedHashMap<>();
    List<String> namesAndValues = args.strings(3);
    for (int i = 0; i < namesAndValues.size(); i += 2) {
      environment.put(namesAndValues.get(i), namesAndValues.get(i + 1));
    }
    EventLoop.Builder loop =
        EventLoop.builder().profile(node.loop().profile()).backend(node.loop().backendName());
    NodeOptions options =
        new NodeOptions()
            .mainBuiltin("internal/worker/main")
            .flags(args.strings(2))
            .environment(environment)
            .workingDirectory(node.workingDirectory())
            .execPath(node.options().execPath())
            .stdio(node.stdio())
            .policy(node.policy())
            .maxTickDepth(node.options().maxTickDepth())
            .loopFactory(loop::build);
    Family family = args.handle(0, Family.class);
    WorkerThread worker =
        new WorkerThread(node, family, options, PortsBinding.parcel(args, 4), args.callback(6));
    started.add(worker);
    worker.start();
    return worker;
  }

  /** A title belongs to the whole process, so a worker may not be given one. */
  private static List<String> unknownFlags(List<String> flags) {
    List<String> unknown = new ArrayList<>();
    for (int i = 0; i < flags.size(); i += Math.max(1, NodeFlag.width(flags, i))) {
      String flag = flags.get(i);
      if (flag.equals("--") || !flag.startsWith("-")) {
        break;
      } else if (NodeFlag.of(flag) == null || flag.startsWith("--title")) {
        unknown.add(flag);
      }
    }
    return unknown;
  }

  private static WorkerThread worker(Args args) {
    return args.handle(0, WorkerThread.class);
  }
}
