package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.story.Event;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one loop at a time, and moves the clock when none can run. Those that can take turns, and a
 * gate may hold each back. The first thread does the choosing, and runs the Java hosts itself; any
 * other thread runs only while it has been handed the baton.
 */
final class Scheduler {
  private final World world;
  private final ArrayDeque<Seat> queue = new ArrayDeque<>();
  private final List<Seat> blocked = new ArrayList<>();
  private final Queue<Seat> woken = new ConcurrentLinkedQueue<>();
  final Seat first;
  private Seat current;

  /** Counts those that have not left. */
  private int seats = 1;

  Scheduler(World world, Seat first) {
    this.world = world;
    this.first = first;
    current = first;
    first.state = Seat.State.RUNNING;
  }

  Seat current() {
    return current;
  }

  Seat newSeat(String name, Machine machine) {
    seats++;
    return new Seat(name, world.narrator.stack(), world.nextSerial(), machine);
  }

  /** Safe from any thread. */
  void wake(Seat seat) {
    woken.add(seat);
  }

  void takeWakeUps() {
    for (Seat seat = woken.poll(); seat != null; seat = woken.poll()) {
      stir(seat);
    }
  }

  /** Hears that there is something new for a seat. */
  void stir(Seat seat) {
    seat.isStirred = true;
    if (seat.state == Seat.State.ASLEEP && seat.condition == null) {
      enqueue(seat, /* mayBeHeld= */ true);
    }
  }

  /** As {@link #stir}, for what has been late enough. */
  void nudge(Seat seat) {
    seat.isStirred = true;
    if (seat.state == Seat.State.ASLEEP && seat.condition == null) {
      enqueue(seat, /* mayBeHeld= */ false);
    }
  }

  /** Leaves a seat asleep until then, or until it is stirred. */
  void rest(Seat seat, long wakeNanos) {
    seat.state = Seat.State.ASLEEP;
    if (wakeNanos <= world.clock.nanos()) {
      enqueue(seat, /* mayBeHeld= */ false);
    } else if (wakeNanos != Alarms.NEVER) {
      seat.alarm = world.alarms.at(wakeNanos, () -> enqueue(seat, /* mayBeHeld= */ true));
    }
  }

  /**
   * Suspends the running thread. Returns whether it was stirred, rather than only woken on time.
   */
  boolean sleep(Seat seat, long wakeNanos) {
    seat.isStirred = false;
    rest(seat, wakeNanos);
    suspend(seat);
    return seat.isStirred;
  }

  /** Suspends the running thread, whatever its loop is sent, until the time or the condition. */
  void block(Seat seat, BooleanSupplier condition, long wakeNanos) {
    seat.condition = condition;
    blocked.add(seat);
    try {
      rest(seat, wakeNanos);
      suspend(seat);
    } finally {
      blocked.remove(seat);
      seat.condition = null;
    }
  }

  /** Lets the others that can run go first, so that a busy thread starves none. */
  void giveWay(Seat seat) {
    if (seats == 1 || !canBeSuspended(seat)) {
      return;
    }
    takeWakeUps();
    unblock();
    if (!queue.isEmpty() || world.alarms.anyDue()) {
      seat.state = Seat.State.QUEUED;
      if (seat.equals(first)) {
        world.alarms.ringThoseDue();
      }
      queue.add(seat);
      suspend(seat);
    }
  }

  /** Asks whether the running thread is held back just before a call. */
  void offerPause(Seat seat, Event call) {
    if (!seat.mayLag || !canBeSuspended(seat)) {
      return;
    }
    takeWakeUps();
    unblock();
    Gate gate =
        new Gate(world, seat, new Gate.Wording("pause", call, "was made"), seat.serial, false);
    if (gate.passes()) {
      withdrawIfAlone(gate);
    } else {
      seat.gate = gate;
      seat.state = Seat.State.QUEUED;
      queue.addFirst(seat);
      suspend(seat);
    }
  }

  /** Hears that a seat has something to do, and no one else has unless they are queued. */
  void cameAlone(long wakeNanos) {
    if (queue.isEmpty() && !world.door.hasPassengers()) {
      world.gates.cameAlone(toMillis(Math.min(wakeNanos, world.alarms.nextNanos())));
    }
  }

  void remove(Seat seat) {
    leaveQueue(seat);
    seat.state = Seat.State.GONE;
    seat.isOver = true;
    seats--;
    world.gates.openThoseOf(seat);
  }

  /** For a thread other than the first, which runs nothing of the simulation's afterwards. */
  void leave(Seat seat) {
    remove(seat);
    first.baton.release();
  }

  /** Runs a thread that has been killed to its end, at the end of the run. */
  void finish(Seat seat) {
    while (seat.state != Seat.State.GONE) {
      leaveQueue(seat);
      run(seat);
    }
  }

  /** Runs code of a host's outside its turns. */
  void runAs(Seat seat, Runnable code) {
    Seat before = current;
    current = seat;
    try {
      code.run();
    } finally {
      current = before;
    }
  }

  private boolean canBeSuspended(Seat seat) {
    return seat.turn == null
        && seat.equals(current)
        && !seat.isInTurn
        && !seat.isOver
        && !world.chooser.isSealed();
  }

  private void enqueue(Seat seat, boolean mayBeHeld) {
    leaveQueue(seat);
    // Hosts share only the network, so a late one differs only if another can go ahead of it.
    if (mayBeHeld && seat.mayLag && seats > 1 && (seat.turn == null || !queue.isEmpty())) {
      seat.gate =
          new Gate(
              world,
              seat,
              new Gate.Wording("loop", world.narrator.turnOf(seat), "ran"),
              seat.serial,
              false);
    }
    seat.state = Seat.State.QUEUED;
    queue.add(seat);
  }

  private void leaveQueue(Seat seat) {
    if (seat.state == Seat.State.QUEUED) {
      queue.remove(seat);
    }
    if (seat.alarm != null) {
      seat.alarm.cancel();
      seat.alarm = null;
    }
    if (seat.gate != null) {
      seat.gate.open();
      seat.gate = null;
    }
  }

  private void suspend(Seat seat) {
    if (!seat.equals(current)) {
      throw new IllegalStateException("A host cannot run the simulation, or a loop in it");
    } else if (seat.equals(first)) {
      runOthers();
    } else {
      first.baton.release();
      seat.baton.acquireUninterruptibly();
    }
    seat.throwIfInterrupted();
    world.throwIfHalted();
  }

  private void runOthers() {
    try {
      while (first.interruption == null) {
        world.throwIfHalted();
        takeWakeUps();
        unblock();
        if (first.state == Seat.State.QUEUED && !first.mayLag && first.condition != null) {
          return; // A test sees the very moment that it waited for.
        }
        world.alarms.ringThoseDue();
        Seat next = takeNext();
        if (next == null) {
          idle();
        } else if (next.equals(first)) {
          return;
        } else {
          run(next);
          world.cluster.afterTurnOn(next.machine);
        }
      }
    } finally {
      leaveQueue(first);
      first.state = Seat.State.RUNNING;
    }
  }

  private void unblock() {
    for (Seat seat : blocked) {
      if (seat.state == Seat.State.ASLEEP
          && (seat.interruption != null || requireNonNull(seat.condition).getAsBoolean())) {
        enqueue(seat, /* mayBeHeld= */ true);
      }
    }
  }

  private @Nullable Seat takeNext() {
    for (Seat seat : queue) {
      Gate gate = seat.gate;
      if (gate == null || gate.passes()) {
        leaveQueue(seat);
        seat.state = Seat.State.RUNNING;
        if (gate != null) {
          withdrawIfAlone(gate);
        }
        if (seats > 1) {
          world.chooser.observe(seat.serial);
          world.narrator.happensQuietly(gate == null ? world.narrator.turnOf(seat) : gate.event());
        }
        return seat;
      }
    }
    return null;
  }

  private void withdrawIfAlone(Gate gate) {
    if (queue.isEmpty() && !world.gates.anyHeld()) {
      gate.withdrawVainHolds(hasAlarmBy(gate.limitMillis));
    }
  }

  boolean hasAlarmBy(long millis) {
    return toMillis(world.alarms.nextNanos()) <= millis;
  }

  private void run(Seat seat) {
    seat.state = Seat.State.RUNNING;
    if (seat.turn != null) {
      runAs(seat, seat.turn);
    } else {
      current = seat;
      seat.baton.release();
      first.baton.acquireUninterruptibly();
      current = first;
    }
  }

  /** Nothing can run, so a real reply or something that is held comes, or else time passes. */
  private void idle() {
    long wakeNanos = world.alarms.nextNanos();
    if (world.door.listen(world.clock.millis())) {
      return;
    }
    Gate released = world.gates.releaseOneBefore(toMillis(wakeNanos));
    if (released != null) {
      nudge(released.seat);
    } else if (!world.door.listen(toMillis(wakeNanos))) {
      passTime(wakeNanos);
    }
  }

  private void passTime(long wakeNanos) {
    if (wakeNanos != Alarms.NEVER) {
      world.clock.sleep(Duration.ofNanos(wakeNanos - world.clock.nanos()));
    } else {
      throw world.halt(
          Halt.Reason.WAITS_FOR_EVER,
          "the loop would wait for ever: a handle keeps it alive, but nothing is left to wake it."
              + world.watcher.describeWait());
    }
  }

  private static long toMillis(long nanos) {
    return nanos == Alarms.NEVER ? Long.MAX_VALUE : nanos / VirtualClock.NANOS_PER_MILLI;
  }
}
