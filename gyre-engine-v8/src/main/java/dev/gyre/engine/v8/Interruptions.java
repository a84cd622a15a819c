package dev.gyre.engine.v8;

import java.util.ArrayDeque;

/**
 * Why V8 was told to terminate. V8 unwinds the script's frames, and Java then throws the reason
 * through its own, and so on in turn.
 */
final class Interruptions {
  private final long world;
  private final ArrayDeque<Throwable> reasons = new ArrayDeque<>();
  private volatile boolean pending;
  private boolean ended;

  Interruptions(long world) {
    this.world = world;
  }

  /** Safe from any thread. */
  synchronized void add(Error reason) {
    if (!ended) {
      reasons.add(reason);
      pending = true;
      Request.TERMINATE.send(world, 0);
    }
  }

  /** Takes what Java threw as far as the border. C++ does the terminating. */
  synchronized void carry(Throwable unwinding) {
    reasons.push(unwinding);
    pending = true;
  }

  synchronized void withdraw(Error reason) {
    if (reasons.remove(reason)) {
      resume();
    }
  }

  /** Throws the first reason, if there is one. */
  void strike() {
    if (pending) {
      Throwable reason = take();
      if (reason instanceof Error error) {
        throw error;
      }
      throw reason instanceof RuntimeException known ? known : new IllegalStateException(reason);
    }
  }

  private synchronized Throwable take() {
    Throwable reason = reasons.remove();
    resume();
    return reason;
  }

  private void resume() {
    Request.RESUME.send(world, 0);
    pending = !reasons.isEmpty();
    if (pending) {
      Request.TERMINATE.send(world, 0);
    }
  }

  synchronized void end() {
    ended = true;
    reasons.clear();
    resume();
  }
}
