package dev.gyre.sim.internal.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.SimulatedProcess;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A simulated process: its threads, its streams, and what signals do to it. */
final class RunningProcess implements SimulatedProcess {
  /** Pipes are numbered from here, out of the way of files. */
  private static final int FIRST_PIPE = 1 << 20;

  private static final int STANDARD_STREAMS = 3;

  /** Those that do not end a Node process that has no listener for them. */
  private static final Set<Signal> HARMLESS =
      EnumSet.of(
          Signal.SIGCHLD,
          Signal.SIGCONT,
          Signal.SIGURG,
          Signal.SIGWINCH,
          Signal.SIGPIPE,
          Signal.SIGXFSZ,
          Signal.SIGUSR1);

  private static final Set<Signal> STOPPING =
      EnumSet.of(Signal.SIGSTOP, Signal.SIGTSTP, Signal.SIGTTIN, Signal.SIGTTOU);

  final Machine.Kernel kernel;
  final List<ProgramThread> threads = new ArrayList<>();
  final Map<Integer, Descriptor> descriptors = new LinkedHashMap<>();
  private final World world;
  private final long pid;
  private final @Nullable RunningProcess parent;
  private final Map<Integer, Runnable> signalListeners = new HashMap<>();
  Loader loader = launch -> null;
  Consumer<ProcessBackend.Status> onEnd = status -> {};
  int firstFile = STANDARD_STREAMS;
  int umask;
  private int nextPipe = FIRST_PIPE;
  private int fatalSignal;

  RunningProcess(Machine machine, @Nullable RunningProcess parent) {
    this.parent = parent;
    world = machine.world;
    kernel = machine.kernel;
    umask = parent == null ? machine.disk.firstUmask() : parent.umask;
    pid = kernel.nextPid++;
    kernel.processes.put(pid, this);
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public long parentPid() {
    return parent == null ? pid - 1 : parent.pid;
  }

  @Override
  public boolean isChild() {
    return parent != null;
  }

  @Override
  public void prepareToSpawn(Loader programs, Output output) {
    loader = programs;
    if (parent == null) {
      descriptors.putIfAbsent(1, new Descriptor.Outlet(output, 1));
      descriptors.putIfAbsent(2, new Descriptor.Outlet(output, 2));
    }
  }

  @Override
  public void write(int fd, ByteBuffer bytes) {
    descriptors.getOrDefault(fd, Descriptor.NULL).write(bytes, runningThread());
  }

  @Override
  public int read(ByteBuffer target) {
    return descriptors.getOrDefault(0, Descriptor.NULL).read(target, runningThread());
  }

  @Override
  public void onSignal(int signal, @Nullable Runnable listener) {
    if (listener == null) {
      signalListeners.remove(signal);
    } else if (signal == Signal.SIGKILL.number() || signal == Signal.SIGSTOP.number()) {
      throw new SystemException(ErrorCode.EINVAL, "sigaction");
    } else {
      signalListeners.put(signal, listener);
    }
  }

  int add(Descriptor pipe) {
    descriptors.put(nextPipe, pipe);
    return nextPipe++;
  }

  /** Signal 0 only tests. */
  void signal(int number) {
    Signal signal = Signal.ofNumber(number);
    Runnable listener = signalListeners.get(number);
    if (!kernel.processes.containsKey(pid)) {
      throw new SystemException(ErrorCode.ESRCH, "kill");
    } else if (signal == null && number != 0) {
      throw new SystemException(ErrorCode.EINVAL, "kill");
    } else if (listener != null) {
      listener.run();
    } else if (STOPPING.contains(signal)) {
      throw world.refuse("a process stopped by " + signal);
    } else if (signal != null && !HARMLESS.contains(signal)) {
      die(number);
    }
  }

  void die(int signal) {
    if (threads.get(0).seat.turn != null || !threads.get(0).seat.mayLag) {
      throw world.refuse("a signal to a Java program");
    } else if (fatalSignal == 0 && !threads.get(0).seat.isOver) {
      fatalSignal = signal;
      signalListeners.clear();
      threads.forEach(thread -> thread.kill(128 + signal));
    }
  }

  /** The process ends with its first thread. */
  void threadEnded(ProgramThread thread, int exitCode) {
    boolean wasFirst = threads.indexOf(thread) == 0;
    threads.remove(thread);
    if (wasFirst) {
      end(thread, exitCode);
    }
  }

  void end(ProgramThread ending, int exitCode) {
    if (kernel.processes.remove(pid, this)) {
      threads.stream()
          .filter(other -> !other.equals(ending))
          .forEach(other -> other.stop(ProgramThread.KILLED));
      descriptors.values().forEach(Descriptor::close);
      descriptors.clear();
      onEnd.accept(new ProcessBackend.Status(fatalSignal == 0 ? exitCode : 0, fatalSignal));
    }
  }

  private ProgramThread runningThread() {
    Seat running = world.scheduler.current();
    return threads.stream().filter(thread -> thread.seat.equals(running)).findFirst().orElseThrow();
  }
}
