package dev.gyre.loop.turn;

import dev.gyre.loop.Profile;
import dev.gyre.loop.drain.Dispatcher;
import dev.gyre.loop.handles.Owner;
import dev.gyre.loop.spi.CallbackQueue;
import java.util.ArrayDeque;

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
    detachQueue();
    while (batchHasMore()) {
      if (!runNext()) {
        recoverFromThrow();
      } else if (!batchHasMore()) {
        dispatcher.drain(); // Every profile drains after the batch.
      } else if (drainsBetween && !dispatcher.drain()) {
        recoverFromThrow(); // A tick threw.
      }
    }
  }

  /** Makes a batch of the queue, so that an immediate made by an immediate waits a turn. */
  private void detachQueue() {
    // A batch that a throw interrupted is finished first, even by a later run of the loop.
    if (!batchHasMore() && !queued.isEmpty()) {
      ArrayDeque<ImmediateImpl> empty = batch;
      batch = queued;
      queued = empty;
    }
  }

  /** With no drain, the batch goes on. If it is over, so may those queued meanwhile. */
  private void recoverFromThrow() {
    if (profile.takesMoreImmediatesAfterThrow()) {
      detachQueue();
    }
  }

  /** Passes over the immediates that were cleared. */
  private boolean batchHasMore() {
    while (!batch.isEmpty() && !batch.element().waiting) {
      batch.remove();
    }
    return !batch.isEmpty();
  }

  /** Returns false if it threw. */
  private boolean runNext() {
    ImmediateImpl next = batch.remove();
    finish(next);
    return dispatcher.call(CallbackQueue.IMMEDIATE, next, next.callback);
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
