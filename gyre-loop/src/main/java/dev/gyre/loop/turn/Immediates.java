package dev.gyre.loop.turn;

import dev.gyre.loop.Profile;
import dev.gyre.loop.drain.Dispatcher;
import dev.gyre.loop.handles.Owner;
import dev.gyre.loop.spi.CallbackQueue;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The queue of {@code setImmediate}, which runs at the end of the check phase. */
final class Immediates {
  final Owner owner;
  private final Dispatcher dispatcher;
  private final Profile profile;
  private ArrayDeque<ImmediateImpl> queued = new ArrayDeque<>();
  private ArrayDeque<ImmediateImpl> batch = new ArrayDeque<>();
  private int referenced;

  Immediates(Owner owner, Dispatcher dispatcher, Profile profile) {
    this.owner = owner;
    this.dispatcher = dispatcher;
    this.profile = profile;
  }

  boolean holdLoop() {
    return referenced > 0;
  }

  ImmediateImpl add(Runnable callback) {
    ImmediateImpl immediate = new ImmediateImpl(this, callback);
    queued.add(immediate);
    referenced++;
    dispatcher.scheduled(CallbackQueue.IMMEDIATE, immediate);
    return immediate;
  }

  void addEmpty() {
    add(() -> {});
  }

  void run() {
    boolean drainsBetween = profile.drainsAfterEveryCallback();
    if (drainsBetween) {
      dispatcher.drain();
    }
    while (takeBatch()) {
      if (runBatch(drainsBetween)) {
        dispatcher.drain();
        return;
      }
      // After a throw the batch resumes. If it was over, Node 24 goes on with those queued
      // meanwhile.
      if (!drainsBetween && nextWaiting(batch) == null) {
        return;
      }
    }
  }

  /** Detaches the queue, so that new immediates wait a turn, unless a batch is still unfinished. */
  private boolean takeBatch() {
    if (nextWaiting(batch) == null && !queued.isEmpty()) {
      ArrayDeque<ImmediateImpl> empty = batch;
      batch = queued;
      queued = empty;
    }
    return nextWaiting(batch) != null;
  }

  /** Returns false at the first throw. */
  private boolean runBatch(boolean drainsBetween) {
    for (ImmediateImpl next = nextWaiting(batch); next != null; next = nextWaiting(batch)) {
      batch.remove();
      finish(next);
      if (!dispatcher.call(CallbackQueue.IMMEDIATE, next, next.callback)) {
        return false;
      }
      if (drainsBetween && nextWaiting(batch) != null && !dispatcher.drain()) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable ImmediateImpl nextWaiting(ArrayDeque<ImmediateImpl> immediates) {
    ImmediateImpl next = immediates.peek();
    while (next != null && !next.waiting) {
      immediates.remove();
      next = immediates.peek();
    }
    return next;
  }

  void cancel(ImmediateImpl immediate) {
    if (immediate.waiting) {
      finish(immediate);
      dispatcher.cancelled(immediate);
    }
  }

  void setReferenced(ImmediateImpl immediate, boolean nowReferenced) {
    if (immediate.waiting && immediate.referenced != nowReferenced) {
      immediate.referenced = nowReferenced;
      referenced += nowReferenced ? 1 : -1;
    }
  }

  private void finish(ImmediateImpl immediate) {
    setReferenced(immediate, false);
    immediate.waiting = false;
  }
}
