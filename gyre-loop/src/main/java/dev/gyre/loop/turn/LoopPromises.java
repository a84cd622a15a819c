package dev.gyre.loop.turn;

import dev.gyre.loop.Machinery;
import dev.gyre.loop.UnhandledRejectionException;
import dev.gyre.loop.spi.Rejections;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins Java's promises to a loop's drain. */
final class LoopPromises implements Machinery.Promises {
  private final Loop loop;
  private final Rejections<Rejection, Throwable> rejections;
  private @Nullable Consumer<Throwable> onUnhandled;
  private @Nullable Consumer<Throwable> onHandledLate;

  LoopPromises(Loop loop) {
    this.loop = loop;
    this.rejections = new Rejections<>(loop.dispatcher::queueRejectionReport, new Reports());
  }

  @Override
  public void checkOwner(String method) {
    loop.owner.check(method);
  }

  @Override
  public void checkOpen(String method) {
    loop.owner.checkOpen(method);
  }

  @Override
  public void queueJob(Runnable job) {
    loop.dispatcher.queueMicrotask(job);
  }

  @Override
  public void requestStarted() {
    loop.requestStarted();
  }

  @Override
  public void requestFinished() {
    loop.requestFinished();
  }

  @Override
  public Runnable rejected(Throwable reason) {
    Rejection rejection = new Rejection(reason);
    rejections.rejected(rejection, reason);
    return () -> handled(rejection);
  }

  @Override
  public void onUnhandledRejection(Consumer<Throwable> listener) {
    onUnhandled = listener;
  }

  @Override
  public void onRejectionHandled(Consumer<Throwable> listener) {
    onHandledLate = listener;
  }

  private void handled(Rejection rejection) {
    if (onHandledLate == null) {
      rejections.forget(rejection);
    } else {
      rejections.handled(rejection);
    }
  }

  /** Stands for one promise, since several may share a reason. */
  private static final class Rejection {
    final Throwable reason;

    Rejection(Throwable reason) {
      this.reason = reason;
    }
  }

  private final class Reports implements Rejections.Listener<Rejection, Throwable> {
    @Override
    public void unhandled(Rejection rejection, Throwable reason) {
      tell(onUnhandled, reason);
    }

    @Override
    public void handledLate(Rejection rejection) {
      tell(onHandledLate, rejection.reason);
    }

    private void tell(@Nullable Consumer<Throwable> listener, Throwable reason) {
      try {
        if (listener == null) {
          throw new UnhandledRejectionException(reason);
        }
        listener.accept(reason);
      } catch (Throwable error) {
        rejections.queueReport(); // An uncaught error loses nothing that was queued.
        throw error;
      }
    }
  }
}
