package dev.gyre.sim.internal.backend;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Phase;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import java.util.IdentityHashMap;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Follows the loop for the backend: where it is, what it runs, and how long it has gone on. */
final class Follower implements LoopObserver {
  private final World world;
  private final Seat seat;
  private final Stalls stalls;
  private final long mostTurns;
  private final IdentityHashMap<Object, Long> timerSerials = new IdentityHashMap<>();
  private Phase phase = Phase.MAIN;
  private long turns;
  private int depth;
  private long stepsInCallback;

  Follower(World world, Seat seat) {
    this.seat = seat;
    this.world = world;
    mostTurns = world.surroundings.mostTurns();
    stalls = new Stalls(world);
  }

  boolean isLoopRunning() {
    return phase != Phase.MAIN;
  }

  /** Whether the running code is the program's, in a callback or around the turns. */
  boolean isProgramRunning() {
    return depth > 0 || phase == Phase.MAIN;
  }

  /** Charges the program for a step, and returns how many its current callback has taken. */
  long step() {
    world.clock.step();
    return ++stepsInCallback;
  }

  void beforeClockIsRead() {
    if (!world.chooser.isActive()) {
      return;
    } else if (isProgramRunning()) {
      stalls.beforeCallbackReads();
    } else {
      stalls.beforeLoopReads();
    }
  }

  @Override
  public void turnStarted() {
    world.throwIfHalted();
    if (++turns > mostTurns) {
      throw world.halt(
          Halt.Reason.CUT_OFF,
          String.format(Locale.ROOT, "the program was still running after %,d turns.", mostTurns));
    }
  }

  @Override
  public void phaseEntered(Phase entered) {
    phase = entered;
    stalls.phaseEntered(entered);
    world.chooser.enter(entered);
  }

  @Override
  public void scheduled(CallbackQueue queue, Object source) {
    world.narrator.scheduled(queue, source);
    if (!seat.equals(world.scheduler.current())) {
      world.scheduler.nudge(seat); // A test has given a sleeping host something to do.
    }
    if (queue != CallbackQueue.TIMER) {
      return;
    } else if (isProgramRunning()) {
      world.clock.forgiveStep();
      stepsInCallback--;
    }
    if (world.chooser.isActive()) {
      timerSerials.put(source, world.nextSerial());
      stalls.timerStarted(source, isProgramRunning());
    }
  }

  @Override
  public void cancelled(Object source) {
    if (world.chooser.isActive()) {
      timerSerials.remove(source);
      stalls.forget(source);
    }
  }

  @Override
  public void callbackStarted(CallbackQueue queue, Object source) {
    depth++;
    world.callbacks++;
    world.narrator.callbackStarted(queue, source);
    if (queue == CallbackQueue.TICK || queue == CallbackQueue.MICROTASK) {
      return;
    }
    stepsInCallback = 0;
    if (world.chooser.isActive()) {
      Long serial = timerSerials.remove(source);
      world.chooser.observe(Chooser.mix(queue.name().hashCode(), serial == null ? 0 : serial));
      stalls.callbackStarted(queue, source);
    }
  }

  @Override
  public void callbackEnded(@Nullable Throwable error) {
    depth--;
    stalls.callbackEnded();
  }

  @Override
  public void drainEnded() {
    world.narrator.drainEnded();
  }
}
