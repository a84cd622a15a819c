package dev.gyre.sim.internal.backend;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Starts a host's program, runs its loop a turn at a time, and crashes it. */
public final class HostRunner {
  private static final int AT_ONCE = 1;
  private static final int ONLY_OUT = 2;
  private static final int ONLY_IN = 3;

  /** Unwinds a callback that has crashed its own host. */
  private static final class Crashed extends Error {
    Crashed() {
      super("The host has crashed", null, false, false);
    }
  }

  private final Machine machine;
  private final World world;
  private final Runnable program;
  private @Nullable SimulatedBackend backend;
  private long callbacksWhenAsked;

  HostRunner(Machine machine, Runnable program) {
    this.machine = machine;
    this.world = machine.world;
    this.program = program;
  }

  public Machine machine() {
    return machine;
  }

  /** Whoever asks may give it work that the backend does not hear of. */
  public EventLoop loop() {
    if (backend == null) {
      throw new IllegalStateException("The host " + machine.name + " is down");
    }
    world.scheduler.nudge(backend.seat);
    return backend.loop();
  }

  public void start() {
    if (machine.kernel.hasCrashed) {
      machine.kernel = new Machine.Kernel();
      world.watcher.happened(machine.name, "restarted");
    }
    Seat seat = world.scheduler.newSeat(machine.name, machine);
    SimulatedBackend started =
        new ProgramThread(new RunningProcess(machine, null), seat, machine.random).backend;
    backend = started;
    seat.turn = () -> unlessItCrashes(() -> takeTurn(started));
    EventLoop loop = started.openLoop();
    started.begin();
    world.scheduler.runAs(
        seat, () -> unlessItCrashes(() -> LoopControl.of(loop).runScript(program)));
    world.scheduler.nudge(seat);
    machine.wires.forEach(Wire::carry);
  }

  public void crash() {
    SimulatedBackend crashed = backend;
    if (crashed != null) {
      world.watcher.happened(machine.name, "crashed");
      cutPower(crashed, new CrashLuck(machine));
      if (crashed.seat.equals(world.scheduler.current())) {
        throw new Crashed();
      }
    }
  }

  /** Between two turns, unless nothing has happened. */
  void offerFaults() {
    if (backend == null || machine.mishaps.isEmpty() || callbacksWhenAsked == world.callbacks) {
      return;
    }
    callbacksWhenAsked = world.callbacks;
    int millis = world.settings.maxDelayMillis();
    long end = world.clock.nanosAfter(Duration.ofMillis(millis));
    int cut = ask(Mishap.PARTITION, ONLY_IN);
    if (cut > 0) {
      String how =
          cut == ONLY_OUT
              ? "could send nothing"
              : cut == ONLY_IN ? "could receive nothing" : "was cut off";
      world.cluster.tell(machine, how + " for " + millis + " ms");
      machine.muteUntilNanos = cut == ONLY_IN ? machine.muteUntilNanos : end;
      machine.deafUntilNanos = cut == ONLY_OUT ? machine.deafUntilNanos : end;
      world.cluster.keepAlives.troubleBegan();
      world.alarms.at(end, () -> machine.wires.forEach(Wire::carry));
    }
    if (ask(Mishap.LATENCY, 1) > 0) {
      world.cluster.tell(machine, "had a slow network for " + millis + " ms");
      machine.slowUntilNanos = end;
    }
    int crash = ask(Mishap.CRASH, 2);
    if (crash > 0) {
      CrashLuck luck = new CrashLuck(machine);
      world.cluster.tell(
          machine,
          "crashed, and restarted " + (crash == AT_ONCE ? "at once" : millis + " ms later"),
          luck::losses);
      cutPower(backend, luck);
      Machine.Kernel dead = machine.kernel;
      world.alarms.at(
          crash == AT_ONCE ? world.clock.nanos() : end,
          () -> {
            if (machine.kernel.equals(dead)) {
              start();
            }
          });
    }
  }

  private int ask(Mishap mishap, int kinds) {
    return machine.mishaps.contains(mishap) ? machine.askFault(mishap.word, kinds) : 0;
  }

  private void takeTurn(SimulatedBackend running) {
    long wakeNanos = running.turn();
    if (running.seat.state != Seat.State.GONE) {
      world.scheduler.rest(running.seat, wakeNanos);
    }
  }

  private static void unlessItCrashes(Runnable code) {
    try {
      code.run();
    } catch (Crashed crashed) {
      // Nothing more of it runs.
    }
  }

  /** The loop is dropped rather than closed, so that no callback hears of it. */
  private void cutPower(SimulatedBackend crashed, CrashLuck luck) {
    backend = null;
    machine.kernel.hasCrashed = true;
    world.watcher.crashed(machine.name);
    world.scheduler.remove(crashed.seat);
    for (ProgramThread thread : world.threads) {
      if (thread.seat.machine.equals(machine)) {
        thread.stop(ProgramThread.KILLED);
      }
    }
    world.cluster.keepAlives.troubleBegan();
    machine.disk.crash(luck);
  }
}
