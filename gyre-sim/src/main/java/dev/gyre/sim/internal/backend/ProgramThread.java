package dev.gyre.sim.internal.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Signal;
import dev.gyre.loop.spi.SimulatedThread;
import java.time.Duration;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One thread of a simulated process, with its loop's backend. */
final class ProgramThread implements SimulatedThread {
  static final int KILLED = 128 + Signal.SIGKILL.number();

  /** About what Node takes on a quick machine. Programs count on a timer of 1 ms coming first. */
  private static final Duration THREAD_START = Duration.ofMillis(10);

  private static final Duration PROCESS_START = Duration.ofMillis(20);

  /** How long children may go on after the main program, which a daemon would for ever. */
  private static final Duration AFTERLIFE = Duration.ofSeconds(5);

  final RunningProcess process;
  final Seat seat;
  final SplittableRandom random;
  final SimulatedBackend backend;
  private final World world;
  private volatile @Nullable IntFunction<Error> stopper;
  private volatile @Nullable Integer killedWith;
  private int exitCode = 1;

  ProgramThread(RunningProcess process, Seat seat, SplittableRandom random) {
    this(process, seat, random, null);
  }

  /** Makes a backend, unless it is given one that is under construction. */
  ProgramThread(
      RunningProcess process,
      Seat seat,
      SplittableRandom random,
      @Nullable SimulatedBackend given) {
    this.process = process;
    this.seat = seat;
    this.random = random;
    world = seat.machine.world;
    process.threads.add(this);
    process.kernel.threads++;
    backend = given == null ? new SimulatedBackend(this) : given;
  }

  @Override
  public RunningProcess process() {
    return process;
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  public Random randomBytes() {
    return Objects.requireNonNullElse(world.door.secrets(), new Random(random.nextLong()));
  }

  @Override
  public SimulatedThread newThread() {
    return start(process, "worker", THREAD_START);
  }

  ProgramThread startProcess(RunningProcess child) {
    return start(child, "child process", PROCESS_START);
  }

  private ProgramThread start(RunningProcess owner, String noun, Duration delay) {
    world.chooser.admit(
        "threads and processes change places only at polls, Atomics and shared files");
    Seat taken =
        world.scheduler.newSeat(
            noun + " " + world.threadsStarted.merge(noun, 1, Integer::sum), seat.machine);
    taken.condition = () -> false; // Nothing that is sent to it makes it start sooner.
    world.scheduler.rest(taken, world.clock.nanosAfter(delay));
    ProgramThread thread = new ProgramThread(owner, taken, random.split());
    world.threads.add(thread);
    return thread;
  }

  @Override
  public EventLoop openLoop() {
    if (backend.hasLoop()) {
      return new SimulatedBackend(this).openLoop();
    }
    seat.baton.acquireUninterruptibly();
    seat.condition = null;
    return backend.openLoop();
  }

  @Override
  public void begin() {
    backend.begin();
  }

  @Override
  public void onKill(IntFunction<Error> stop) {
    stopper = stop;
    Integer code = killedWith;
    if (code != null) {
      stop(code);
    }
  }

  @Override
  public void kill(int code) {
    stop(code);
    if (seat.equals(world.scheduler.first)) {
      world.threads.forEach(thread -> thread.stop(KILLED));
    }
  }

  void stop(int code) {
    killedWith = code;
    IntFunction<Error> stop = stopper;
    if (stop != null) {
      seat.interruption = stop.apply(code);
      world.scheduler.wake(seat);
    }
  }

  @Override
  public boolean await(BooleanSupplier condition, double mostMillis) {
    seat.throwIfInterrupted();
    if (!condition.getAsBoolean() && mostMillis > 0) {
      Duration most = Duration.ofNanos((long) Math.ceil(mostMillis * VirtualClock.NANOS_PER_MILLI));
      world.scheduler.block(seat, condition, world.clock.nanosAfter(most));
    }
    return condition.getAsBoolean();
  }

  @Override
  public void beforeSharedAccess() {
    backend.shareMachine("access");
  }

  @Override
  public void exit(int code) {
    exitCode = code;
    seat.isOver = true;
    if (killedWith == null) {
      backend.changeFilesAtExit();
    }
  }

  /** For the main program, once it has exited: children go on without it, in the usual order. */
  void awaitOrphans() {
    BooleanSupplier haveEnded =
        () -> world.threads.stream().allMatch(other -> other.process.equals(process));
    if (haveEnded.getAsBoolean() || killedWith != null) {
      return;
    }
    Descriptor errors = process.descriptors.getOrDefault(2, Descriptor.NULL);
    world.chooser.admit("children that outlive the program keep one order");
    world.chooser.waitToOpen();
    seat.isOver = true;
    backend.loop().openHandles().forEach(Handle::close);
    process.end(this, 0);
    world.scheduler.block(seat, haveEnded, world.clock.nanosAfter(AFTERLIFE));
    if (!haveEnded.getAsBoolean()) {
      String notice =
          "gyre: a child process was still running "
              + AFTERLIFE.toSeconds()
              + " s after the program had ended, and is killed.\n";
      errors.write(UTF_8.encode(notice), this);
    }
  }

  @Override
  public void leave() {
    try {
      world.threads.remove(this);
      process.kernel.threads--;
      process.threadEnded(this, exitCode);
    } finally {
      world.scheduler.leave(seat);
    }
  }

  @Override
  public void admit(String gap) {
    world.chooser.admit(gap);
  }

  @Override
  public Error refuse(String what) {
    return world.refuse(what);
  }
}
