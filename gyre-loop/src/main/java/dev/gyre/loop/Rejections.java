package dev.gyre.loop;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reports a loop's rejected promises that have no handler when the drain runs dry. */
final class Rejections {
  /** The rejection of a promise that had no handler at the time. */
  static final class Rejection {
    private final Throwable reason;
    private boolean handled;
    private boolean reported;

    private Rejection(Throwable reason) {
      this.reason = reason;
    }
  }

  private final Consumer<Runnable> atEndOfDrain;
  private final ArrayDeque<Rejection> unreported = new ArrayDeque<>();
  private final ArrayDeque<Rejection> handledLate = new ArrayDeque<>();
  private boolean reportQueued;

  @Nullable Consumer<Throwable> onUnhandled;
  @Nullable Consumer<Throwable> onHandledLate;

  Rejections(Consumer<Runnable> atEndOfDrain) {
    this.atEndOfDrain = atEndOfDrain;
  }

  Rejection rejected(Throwable reason) {
    var rejection = new Rejection(reason);
    unreported.add(rejection);
    queueReport();
    return rejection;
  }

  void handled(Rejection rejection) {
    rejection.handled = true;
    if (rejection.reported && onHandledLate != null) {
      handledLate.add(rejection);
      queueReport();
    }
  }

  private void queueReport() {
    if (!reportQueued) {
      reportQueued = true;
      atEndOfDrain.accept(this::report);
    }
  }

  private void report() {
    reportQueued = false;
    try {
      while (!handledLate.isEmpty() && onHandledLate != null) {
        onHandledLate.accept(handledLate.remove().reason);
      }
      // What a listener rejects belongs to the next batch, so that its ticks may still handle it.
      for (int left = unreported.size(); left > 0; left--) {
        reportIfUnhandled(unreported.remove());
      }
    } finally {
      if (!unreported.isEmpty() || !handledLate.isEmpty()) {
        queueReport();
      }
    }
  }

  private void reportIfUnhandled(Rejection rejection) {
    if (rejection.handled) {
      return;
    }
    rejection.reported = true;
    if (onUnhandled == null) {
      throw new UnhandledRejectionException(rejection.reason);
    }
    onUnhandled.accept(rejection.reason);
  }
}
