package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.story.AsyncStack;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What the {@link Scheduler} knows of one thread, or of one host that has no thread of its own. */
final class Seat {
  enum State {
    RUNNING,
    ASLEEP,
    QUEUED,
    GONE
  }

  /** Names it in explanations and schedules; empty for the main thread. */
  final String name;

  /** Where it was started. */
  final AsyncStack origin;

  /** What led to the callback that it is running. */
  AsyncStack cause;

  final long serial;
  final Machine machine;
  final Semaphore baton = new Semaphore(0);
  State state = State.ASLEEP;

  /** Runs one turn of a host's loop. Null for a thread, which is handed the baton instead. */
  @Nullable Runnable turn;

  /** False for a test's own thread, which the search never holds back. */
  boolean mayLag = true;

  /** Whether its loop is being run a turn at a time, so that a poll need not give way. */
  boolean isInTurn;

  /** Whether its program has ended, after which nothing of it is a choice. */
  boolean isOver;

  /** Whether something has been sent to it since it last looked. */
  boolean isStirred;

  Alarms.@Nullable Alarm alarm;
  @Nullable Gate gate;

  /** What it is blocked on, apart from its loop. */
  @Nullable BooleanSupplier condition;

  /** What it is to unwind with as soon as it runs. */
  volatile @Nullable Error interruption;

  Seat(String name, AsyncStack origin, long serial, Machine machine) {
    this.name = name;
    this.origin = origin;
    cause = origin;
    this.serial = serial;
    this.machine = machine;
  }

  void throwIfInterrupted() {
    Error reason = interruption;
    if (reason != null && !isOver) {
      isOver = true;
      throw reason;
    }
  }
}
