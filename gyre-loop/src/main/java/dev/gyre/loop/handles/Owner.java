package dev.gyre.loop.handles;

/** Which thread may use a loop: the one that made it, or the one that last ran it. */
public final class Owner {
  private volatile Thread thread = Thread.currentThread();
  private boolean running;
  private boolean closed;

  public boolean isCurrentThread() {
    return thread.equals(Thread.currentThread());
  }

  /** Fails unless {@code method} was called on the loop's thread. */
  public void check(String method) {
    if (!isCurrentThread()) {
      throw new IllegalStateException(
          "%s() was called on thread \"%s\", but the loop belongs to \"%s\". From another thread, call loop.execute(() -> ...)."
              .formatted(method, Thread.currentThread().getName(), thread.getName()));
    }
  }

  /** As {@link #check}, for a method that starts something. */
  public void checkOpen(String method) {
    check(method);
    if (closed) {
      throw new IllegalStateException(method + "() was called on a closed loop");
    }
  }

  public synchronized void beginRun() {
    adopt("run");
    checkOpen("run");
    running = true;
  }

  public synchronized void endRun() {
    running = false;
  }

  /** Returns false if the loop is closed already. */
  public synchronized boolean beginClose() {
    adopt("close");
    running = !closed;
    return !closed;
  }

  public synchronized void endClose() {
    running = false;
    closed = true;
  }

  private void adopt(String method) {
    if (running) {
      check(method);
      throw new IllegalStateException(
          method + "() was called inside one of the loop's callbacks. To end a run, call stop().");
    }
    thread = Thread.currentThread();
  }
}
