package dev.gyre.node.binding.process;

import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SignalHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.JvmSignals;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Signals to and from this process. */
public final class SignalsBinding implements Binding {
  /** These end a Node process, but the JVM would answer them with a dump or not at all. */
  private static final Set<Signal> FATAL_BUT_FOR_THE_JVM =
      Set.of(
          Signal.SIGHUP,
          Signal.SIGINT,
          Signal.SIGTERM,
          Signal.SIGQUIT,
          Signal.SIGUSR2,
          Signal.SIGILL,
          Signal.SIGFPE,
          Signal.SIGBUS,
          Signal.SIGSEGV);

  private final NodeInstance node;
  private final @Nullable SimulatedThread simulated;
  private final Map<Signal, Watch> watches = new EnumMap<>(Signal.class);

  /** With no handle, it hears only what the program sends to itself. */
  private record Watch(JsFunction listener, @Nullable SignalHandle handle) {}

  public SignalsBinding(NodeInstance node) {
    this.node = node;
    simulated = node.options().simulatedThread();
  }

  /**
   * For a JVM that runs nothing but one program: lets it die of a signal, as Node does, where the
   * JVM would exit with a code. Its parent can tell the difference.
   */
  public static void dieOfTerminationSignals() {
    List.of(Signal.SIGHUP, Signal.SIGINT, Signal.SIGTERM).forEach(JvmSignals::useSystemDefault);
  }

  @Override
  public void define(Exports exports) {
    exports.action("watch", args -> watch(signal(args.int32(0)), args.listener(1)));
    exports.action("unwatch", args -> unwatch(signal(args.int32(0))));
    exports.action("kill", args -> kill(args.int64(0), args.int32(1)));
    exports.action("abort", args -> processes("abort").die(Signal.SIGABRT.number()));
  }

  /** Libraries listen for every signal on principle, so a signal out of reach is not an error. */
  private void watch(Signal signal, JsFunction listener) {
    SignalHandle handle = null;
    try {
      if (simulated != null) {
        simulated.process().onSignal(signal.number(), () -> relay(signal));
      } else if (node.policy().allows(Permission.PROCESS, signal.name())) {
        handle = SignalHandle.watch(node.loop(), signal, listener);
        handle.unref();
      }
    } catch (SystemException failure) {
      if (failure.code() != ErrorCode.ENOTSUP) {
        throw failure;
      }
    }
    watches.put(signal, new Watch(listener, handle));
  }

  /** The listener may be gone by the time the loop gets to it. */
  private void relay(Signal signal) {
    node.loop()
        .execute(
            () ->
                Optional.ofNullable(watches.get(signal)).ifPresent(watch -> watch.listener.run()));
  }

  private void unwatch(Signal signal) {
    Watch watch = watches.remove(signal);
    if (watch == null) {
      return;
    }
    watch.listener.release();
    if (simulated != null) {
      simulated.process().onSignal(signal.number(), null);
    }
    if (watch.handle != null) {
      watch.handle.close();
    }
  }

  private void kill(long pid, int number) {
    ProcessBackend processes = processes(Long.toString(pid));
    Signal signal = Signal.ofNumber(number);
    if (signal == null || simulated != null || pid != ProcessHandle.current().pid()) {
      processes.kill(pid, number);
      return;
    }
    Watch watch = watches.get(signal);
    if (watch != null && watch.handle == null) {
      node.loop().execute(watch.listener);
    } else if (watch == null && isMainThread() && FATAL_BUT_FOR_THE_JVM.contains(signal)) {
      processes.die(number);
    } else {
      signal.sendTo(node.loop(), pid);
    }
  }

  private boolean isMainThread() {
    return node.options().mainBuiltin() == null;
  }

  private ProcessBackend processes(String resource) {
    // A simulated process can reach only the others of its run.
    if (simulated == null) {
      node.policy().check(Permission.PROCESS, resource);
    }
    return node.backend().processes();
  }

  static Signal signal(int number) {
    Signal signal = Signal.ofNumber(number);
    if (signal == null) {
      throw new SystemException(ErrorCode.EINVAL, "kill");
    }
    return signal;
  }
}
