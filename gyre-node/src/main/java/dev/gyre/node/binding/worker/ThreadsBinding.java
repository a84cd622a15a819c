package dev.gyre.node.binding.worker;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Feature;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Ledger;
import dev.gyre.engine.Limits;
import dev.gyre.engine.NodeError;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.binding.process.ChildrenBinding;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy.Permission;
import dev.gyre.node.runtime.SimulatedPrograms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Worker threads, each a program of its own with its parent's policy, profile and backend. */
public final class ThreadsBinding implements Binding {
  private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(2);

  /** Each has a memory limit of its own, so without this a program would have none. */
  private static final int MOST_UNDER_A_LIMIT =
      Math.max(16, 2 * Runtime.getRuntime().availableProcessors());

  private static final class SharedEnvironment extends ConcurrentHashMap<String, String> {
    private final Ledger ledger;

    SharedEnvironment(Ledger ledger) {
      this.ledger = ledger;
    }

    void set(String name, @Nullable String value) {
      ledger.charge(bytesOf(name, value));
      ledger.refund(bytesOf(name, value == null ? remove(name) : put(name, value)));
    }

    private static long bytesOf(String name, @Nullable String value) {
      return value == null ? 0 : (long) Ledger.ITEM_BYTES + name.length() + value.length();
    }
  }

  private final NodeInstance node;
  private final Set<WorkerThread> started = new HashSet<>();

  /** The variables of this thread and of those that it shares them with, once it does. */
  private final SharedEnvironment sharedEnvironment;

  public ThreadsBinding(NodeInstance node) {
    this.node = node;
    this.sharedEnvironment =
        node.options().environment() instanceof SharedEnvironment shared
            ? shared
            : new SharedEnvironment(node.ledger());
    node.onClose(this::endWorkers);
    node.beforeEnd(this::endWorkersIfUrgent);
  }

  private void endWorkersIfUrgent() {
    for (WorkerThread worker : started) {
      if (node.endsWorkersFirst() || worker.family.hasWorkerWithAddons) {
        endWorkers();
        return;
      }
    }
  }

  private void endWorkers() {
    started.forEach(WorkerThread::terminate);
    // A simulation runs them to their end in their turn.
    if (node.options().simulatedThread() == null) {
      started.forEach(worker -> worker.awaitEnd(PATIENCE_AT_EXIT));
    }
  }

  @Override
  public void define(Exports exports) {
    exports.action("checkAllowed", args -> node.policy().check(Permission.WORKER, args.string(0)));
    exports.function("unknownFlags", args -> unknownFlags(args.strings(0)));
    // A call of its own, or its bytes would count for as long as the worker's callback waits.
    exports.function("parcel", args -> PortsBinding.parcel(args, 0));
    exports.function("start", this::start);
    exports.function("idOf", args -> worker(args).id);
    exports.action("terminate", args -> worker(args).terminate());
    exports.action("forget", args -> started.remove(worker(args)));
    exports.action(
        "setReferenced", args -> PortsBinding.setReferenced(worker(args).ended, args.bool(1)));
    exports.function("sharedVariable", args -> sharedEnvironment.get(args.string(0)));
    exports.function("sharedNames", args -> List.copyOf(sharedEnvironment.keySet()));
    exports.action(
        "setSharedVariable", args -> sharedEnvironment.set(args.string(0), args.stringOrNull(1)));
    if (node.options().attachment() instanceof WorkerThread self) {
      exports.value("ownId", self.id);
      exports.action("noteAddons", args -> self.family.hasWorkerWithAddons = true);
      exports.function("takeBriefing", args -> self.takeBriefing().toJs());
    }
  }

  private WorkerThread start(Args args) {
    node.policy().check(Permission.WORKER, args.string(1));
    Family family = args.handle(0, Family.class);
    if (node.ledger().isLimited() && family.running.get() >= MOST_UNDER_A_LIMIT) {
      throw new NodeError(
          "ERR_WORKER_INIT_FAILED",
          "An embedded runtime may have %d workers at once".formatted(MOST_UNDER_A_LIMIT));
    }
    Map<String, String> environment =
        args.isNullish(3) ? sharedEnvironment : ChildrenBinding.environment(args.strings(3));
    NodeOptions options =
        new NodeOptions()
            .mainBuiltin("internal/worker/main")
            .parent(node.options())
            .flags(args.strings(2))
            .environment(environment)
            .shareDirectory(node.workingDirectory())
            .execPath(node.options().execPath())
            .stdio(node.stdio())
            .policy(node.policy())
            .fileView(node.options().fileView())
            .engine(node.provider().name())
            .limits(limits(args.array(6)))
            .sharedEngine(node.options().sharedEngine())
            .maxTickDepth(node.options().maxTickDepth());
    Parcel briefing = args.handle(4, Parcel.class);
    JsFunction onEnd = args.callback(5);
    SimulatedThread simulated = node.options().simulatedThread();
    if (simulated == null) {
      options.loopFactory(
          EventLoop.builder().profile(node.loop().profile()).backend(node.loop().backendName())
              ::build);
    } else {
      SimulatedPrograms.attachFurther(options, simulated.newThread(), node.options());
    }
    WorkerThread worker = new WorkerThread(node, family, options, briefing, onEnd);
    started.add(worker);
    worker.start();
    return worker;
  }

  /** Reads the four limits, in megabytes. */
  private Limits limits(Args megabytes) {
    long[] bytes = new long[4];
    Arrays.setAll(bytes, i -> (long) (Math.max(0, megabytes.number(i)) * (1 << 20)));
    Limits limits = new Limits(bytes[0], bytes[1], bytes[2], bytes[3], 0);
    if (!limits.isNone() && !node.provider().features().contains(Feature.LIMITS)) {
      throw new NodeError(
          "ERR_NOT_SUPPORTED",
          "The engine %s does not support a worker's resourceLimits. Use --engine v8."
              .formatted(node.provider().name()));
    }
    return limits;
  }

  /** A title belongs to the whole process, so a worker may not be given one. */
  private static List<String> unknownFlags(List<String> flags) {
    List<String> unknown = new ArrayList<>();
    for (int i = 0; i < flags.size(); i += Math.max(1, NodeFlag.width(flags, i))) {
      String flag = flags.get(i);
      if (flag.equals("--") || !flag.startsWith("-")) {
        break;
      } else if (NodeFlag.of(flag) == null
          || flag.startsWith("--title")
          || i + NodeFlag.width(flags, i) > flags.size()) {
        unknown.add(flag);
      }
    }
    return unknown;
  }

  private static WorkerThread worker(Args args) {
    return args.handle(0, WorkerThread.class);
  }
}
