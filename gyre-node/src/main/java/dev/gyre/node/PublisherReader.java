package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.JsFunction;
import java.io.Closeable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Takes items from a publisher one at a time, as a script asks for them. */
@SuppressWarnings("FutureReturnValueIgnored") // A subscription's methods may not throw.
final class PublisherReader implements Flow.Subscriber<Object>, Closeable {
  private final Bridge bridge;
  private final Flow.Publisher<?> publisher;
  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

  /** Gets an error, an item, or null at the end. Set at the first request. */
  private @Nullable JsFunction listener;

  PublisherReader(Bridge bridge, Flow.Publisher<?> publisher) {
    this.bridge = bridge;
    this.publisher = publisher;
  }

  /** The listener is at index 1. */
  void request(Args args) {
    if (listener == null) {
      listener = args.listener(1);
      bridge.javaStreams.opened(this);
      try {
        publisher.subscribe(this);
      } catch (RuntimeException e) {
        onError(e);
      }
    }
    subscription.thenAccept(it -> it.request(1));
  }

  @Override
  public void close() {
    bridge.javaStreams.closed(this);
    if (listener != null) {
      listener.release();
    }
    subscription.thenAccept(Flow.Subscription::cancel);
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription.complete(given);
  }

  @Override
  public void onNext(Object item) {
    signal(null, item);
  }

  @Override
  public void onError(Throwable failure) {
    signal(failure, null);
  }

  @Override
  public void onComplete() {
    signal(null, null);
  }

  private void signal(@Nullable Throwable failure, @Nullable Object item) {
    bridge.guest.post(() -> bridge.toScript.report(requireNonNull(listener), failure, item));
  }
}
