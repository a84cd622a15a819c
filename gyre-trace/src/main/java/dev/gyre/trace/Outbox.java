package dev.gyre.trace;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Hands events to a thread that formats and writes them, since time spent on that by the loop's
 * thread would slow the program down. A full outbox holds the loop up, which bounds memory.
 */
final class Outbox implements Consumer<Event> {
  /** In events, with 64 printed characters counting as one more. */
  private static final int CAPACITY = 65_536;

  private static final long LINGER_MILLIS = 50;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition worthWriting = lock.newCondition();
  private final Condition emptied = lock.newCondition();
  private final CompletableFuture<Boolean> written = new CompletableFuture<>();
  private List<Event> events = new ArrayList<>();
  private int load;
  private boolean accepting = true;

  static Outbox into(Sink sink) {
    Outbox outbox = new Outbox();
    Thread writer = new Thread(() -> outbox.deliver(sink), "gyre-trace-writer");
    writer.setDaemon(true);
    writer.start();
    return outbox;
  }

  private Outbox() {}

  @Override
  public void accept(Event event) {
    lock.lock();
    try {
      while (accepting && load >= CAPACITY) {
        emptied.awaitUninterruptibly();
      }
      if (accepting) {
        events.add(event);
        load += event instanceof Event.Output output ? 1 + output.text().length() / 64 : 1;
        accepting = !(event instanceof Event.Finish);
        if (!accepting || load >= CAPACITY / 8) {
          worthWriting.signal();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits until the finish has been written, and throws what went wrong on the way. */
  void awaitWritten() throws IOException {
    try {
      written.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw new IOException(failure.getMessage(), failure);
      }
      throw e;
    }
  }

  private void deliver(Sink sink) {
    try {
      boolean finished = false;
      while (!finished) {
        for (Event event : take()) {
          sink.accept(event);
          finished = event instanceof Event.Finish;
        }
        sink.flush();
      }
      written.complete(true);
    } catch (Throwable failure) {
      written.completeExceptionally(failure);
      refuseMore();
    }
  }

  private List<Event> take() throws InterruptedException {
    lock.lock();
    try {
      long lingerNanos = TimeUnit.MILLISECONDS.toNanos(LINGER_MILLIS);
      while (accepting && load < CAPACITY / 8 && lingerNanos > 0) {
        lingerNanos = worthWriting.awaitNanos(lingerNanos);
      }
      List<Event> taken = events;
      events = new ArrayList<>();
      load = 0;
      emptied.signalAll();
      return taken;
    } finally {
      lock.unlock();
    }
  }

  private void refuseMore() {
    lock.lock();
    try {
      accepting = false;
      emptied.signalAll();
    } finally {
      lock.unlock();
    }
  }
}
