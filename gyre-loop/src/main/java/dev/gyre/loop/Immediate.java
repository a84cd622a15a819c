package dev.gyre.loop;

/**
 * A callback queued by {@link EventLoop#setImmediate} for the check phase. Use it only on the
 * loop's thread.
 */
public final class Immediate {
  private final Immediates queue;
  final Runnable callback;
  boolean waiting = true;
  boolean referenced = true;

  Immediate(Immediates queue, Runnable callback) {
    this.queue = queue;
    this.callback = callback;
  }

  /** Makes sure that the callback does not run, if it has not started yet. */
  public void cancel() {
    queue.owner.check("cancel");
    queue.cancel(this);
  }

  /** Lets this immediate keep the loop alive and stop poll from blocking, as it does at first. */
  public void ref() {
    queue.owner.check("ref");
    queue.setReferenced(this, true);
  }

  /** Makes this immediate run only if something else brings about a check phase. */
  public void unref() {
    queue.owner.check("unref");
    queue.setReferenced(this, false);
  }

  /** Whether this immediate is still waiting and keeps the loop alive. */
  public boolean hasRef() {
    return referenced;
  }

  @Override
  public String toString() {
    return "immediate";
  }
}
