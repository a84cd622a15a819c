package dev.gyre.loop.turn;

import dev.gyre.loop.Immediate;

/** What is behind {@link Immediate}. */
public final class ImmediateImpl implements Immediate {
  private final Immediates queue;
  final Runnable callback;
  boolean waiting = true;
  boolean referenced = true;

  ImmediateImpl(Immediates queue, Runnable callback) {
    this.queue = queue;
    this.callback = callback;
  }

  @Override
  public void cancel() {
    queue.owner.check("cancel");
    queue.cancel(this);
  }

  @Override
  public void ref() {
    queue.owner.check("ref");
    queue.setReferenced(this, true);
  }

  @Override
  public void unref() {
    queue.owner.check("unref");
    queue.setReferenced(this, false);
  }

  @Override
  public boolean hasRef() {
    return referenced;
  }

  @Override
  public String toString() {
    return "immediate";
  }
}
