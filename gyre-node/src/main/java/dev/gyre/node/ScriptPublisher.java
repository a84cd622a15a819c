package dev.gyre.node;

import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Publishes a script's stream or iterable to one subscriber, taking items only on demand. */
final class ScriptPublisher implements Flow.Publisher<Object> {
  private final ScriptCursor cursor;
  private final AtomicBoolean taken = new AtomicBoolean();

  ScriptPublisher(ScriptCursor cursor) {
    this.cursor = cursor;
  }

  @Override
  public void subscribe(Flow.Subscriber<? super Object> subscriber) {
    Delivery delivery = new Delivery(Objects.requireNonNull(subscriber));
    if (taken.getAndSet(true)) {
      delivery.failure = new IllegalStateException("A script's stream can be read only once");
      delivery.ownsCursor = false;
    }
    subscriber.onSubscribe(delivery);
    delivery.stepEnded();
  }

  private final class Delivery implements Flow.Subscription {
    private final Flow.Subscriber<? super Object> subscriber;
    private final AtomicLong demand = new AtomicLong();
    private final AtomicBoolean done = new AtomicBoolean();

    /** Held during each signal and each step, so that signals never overlap. */
    private final AtomicBoolean busy = new AtomicBoolean(true);

    private volatile @Nullable Throwable failure;
    private volatile boolean ownsCursor = true;

    Delivery(Flow.Subscriber<? super Object> subscriber) {
      this.subscriber = subscriber;
    }

    @Override
    public void request(long count) {
      if (count <= 0) {
        failure = new IllegalArgumentException("A request must be positive, not " + count);
      } else {
        demand.updateAndGet(before -> before + count < 0 ? Long.MAX_VALUE : before + count);
      }
      step();
    }

    @Override
    public void cancel() {
      if (!done.getAndSet(true) && ownsCursor) {
        cursor.close();
      }
    }

    private void step() {
      Throwable error = failure;
      if (done.get() || (error == null && demand.get() == 0) || busy.getAndSet(true)) {
        return;
      } else if (error != null) {
        cancel();
        subscriber.onError(error);
      } else if (demand.get() == 0) {
        stepEnded(); // Another thread has just met the demand.
      } else {
        demand.decrementAndGet();
        cursor.next(this::arrived);
      }
    }

    private void arrived(@Nullable Object item, @Nullable Throwable error) {
      if (error != null) {
        failure = error;
      } else if (item == null) {
        if (!done.getAndSet(true)) {
          subscriber.onComplete();
        }
      } else if (!done.get()) {
        try {
          subscriber.onNext(item);
        } catch (RuntimeException e) {
          failure = e;
        }
      }
      stepEnded();
    }

    private void stepEnded() {
      busy.set(false);
      step();
    }
  }
}
