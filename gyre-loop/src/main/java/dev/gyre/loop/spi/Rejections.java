package dev.gyre.loop.spi;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * When rejections are reported, for Java's promises and for a script's: at the end of the drain,
 * first the late handlers and then, in order of rejection, the promises that still have none.
 *
 * @param <P> a promise
 * @param <R> the reason of a rejection
 */
public final class Rejections<P, R> {
  /** Who is told. */
  public interface Listener<P, R> {
    void unhandled(P promise, R reason);

    /** A promise that was reported as unhandled has got a handler after all. */
    void handledLate(P promise);
  }

  private record Rejection<P, R>(P promise, R reason, long number) {}

  private final Consumer<Runnable> atEndOfDrain;
  private final Listener<P, R> listener;
  private final Map<P, Rejection<P, R>> unreported = new LinkedHashMap<>();
  private final ArrayDeque<P> handledLate = new ArrayDeque<>();
  private long rejections;
  private boolean reportQueued;

  public Rejections(Consumer<Runnable> atEndOfDrain, Listener<P, R> listener) {
    this.atEndOfDrain = atEndOfDrain;
    this.listener = listener;
  }

  /** A promise was rejected while it had no handler. */
  public void rejected(P promise, R reason) {
    unreported.put(promise, new Rejection<>(promise, reason, ++rejections));
    queueReport();
  }

  /** Such a promise got its first handler. */
  public void handled(P promise) {
    if (!forget(promise)) {
      handledLate.add(promise);
      queueReport();
    }
  }

  /** Makes sure that a promise is not reported. Returns false if it has been already. */
  public boolean forget(P promise) {
    return unreported.remove(promise) != null;
  }

  /** A listener that throws ends its report. This asks for another, if anything is left. */
  public void queueReport() {
    if (!reportQueued && !(unreported.isEmpty() && handledLate.isEmpty())) {
      reportQueued = true;
      atEndOfDrain.accept(this::report);
    }
  }

  private void report() {
    reportQueued = false;
    while (!handledLate.isEmpty()) {
      listener.handledLate(handledLate.remove());
    }
    // What a listener rejects waits for the next report, so that its ticks may still handle it.
    long lastOfBatch = rejections;
    while (!unreported.isEmpty()) {
      Rejection<P, R> oldest = unreported.values().iterator().next();
      if (oldest.number > lastOfBatch) {
        return;
      }
      forget(oldest.promise);
      listener.unhandled(oldest.promise, oldest.reason);
    }
  }
}
