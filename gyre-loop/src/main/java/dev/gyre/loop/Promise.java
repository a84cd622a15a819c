package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Outcome.Fulfilled;
import dev.gyre.loop.Outcome.Rejected;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * JavaScript's promise, whose handlers run in exactly the microtasks that they would there.
 *
 * <pre>{@code
 * Promise.<byte[]>ofCallback(loop, done -> fs.readFile("notes.txt", done))
 *     .thenAccept(bytes -> System.out.println(bytes.length))
 *     .catching(error -> ...);
 * }</pre>
 *
 * <p>Use a promise only on its loop's thread. A handler never runs inside the call that adds it or
 * that settles the promise. What a handler throws rejects the promise that was returned for it. A
 * rejection that has no handler when the drain runs dry goes to {@link #onUnhandledRejection}, or
 * else becomes an uncaught {@link UnhandledRejectionException}.
 *
 * @param <T> the type of the value
 */
public final class Promise<T extends @Nullable Object> {
  /** A handler that gives a result. */
  @FunctionalInterface
  public interface Step<A extends @Nullable Object, R extends @Nullable Object> {
    /** Runs in a microtask. */
    R apply(A input) throws Throwable;
  }

  /** A handler with no result. */
  @FunctionalInterface
  public interface Action<A extends @Nullable Object> {
    /** Runs in a microtask. */
    void accept(A input) throws Throwable;
  }

  /** A new promise, and the means to decide it. Only the first decision counts. */
  public static final class Resolvers<T extends @Nullable Object> {
    private final Promise<T> promise;
    private boolean decided;

    private Resolvers(EventLoop loop) {
      promise = new Promise<>(loop);
    }

    /** The promise that is decided here. */
    public Promise<T> promise() {
      return promise;
    }

    /** Fulfils the promise. */
    public void resolve(T value) {
      if (decide("resolve")) {
        promise.settle(new Fulfilled<T>(value));
      }
    }

    /** Rejects the promise. */
    public void reject(Throwable reason) {
      requireNonNull(reason, "reason");
      if (decide("reject")) {
        promise.settle(new Rejected<T>(reason));
      }
    }

    /** Settles the promise as {@code other} settles, two microtasks from now at the earliest. */
    public void adopt(Promise<T> other) {
      requireNonNull(other, "other");
      if (decide("adopt")) {
        promise.adopt(other);
      }
    }

    private boolean decide(String method) {
      promise.loop.promises().checkOwner(method);
      boolean first = !decided;
      decided = true;
      return first;
    }
  }

  private final EventLoop loop;
  private final List<Consumer<Outcome<T>>> waiting = new ArrayList<>(1);
  private @Nullable Outcome<T> outcome;
  private @Nullable Runnable onFirstHandler;

  private Promise(EventLoop loop) {
    this.loop = loop;
  }

  /** Makes a pending promise, as {@code Promise.withResolvers()} does. */
  public static <T extends @Nullable Object> Resolvers<T> withResolvers(EventLoop loop) {
    loop.promises().checkOpen("withResolvers");
    return new Resolvers<>(loop);
  }

  /** Makes a promise that is fulfilled already. */
  public static <T extends @Nullable Object> Promise<T> resolve(EventLoop loop, T value) {
    Resolvers<T> resolvers = withResolvers(loop);
    resolvers.resolve(value);
    return resolvers.promise();
  }

  /** Makes a promise that is rejected already. */
  public static <T extends @Nullable Object> Promise<T> reject(EventLoop loop, Throwable reason) {
    Resolvers<T> resolvers = withResolvers(loop);
    resolvers.reject(reason);
    return resolvers.promise();
  }

  /** Starts a request at once, and promises what its callback gets. */
  public static <T extends @Nullable Object> Promise<T> ofCallback(
      EventLoop loop, Consumer<Callback<T>> request) {
    return PromiseSources.ofCallback(loop, request);
  }

  /** Runs blocking code on the pool, and settles in a poll phase with what it returned or threw. */
  public static <T extends @Nullable Object> Promise<T> offload(
      EventLoop loop, Callable<T> blocking) {
    return PromiseSources.onPool(loop, blocking);
  }

  /** As {@link #offload(EventLoop, Callable)}, for long waits that would starve the pool. */
  public static <T extends @Nullable Object> Promise<T> offload(
      EventLoop loop, Executor executor, Callable<T> blocking) {
    return PromiseSources.onExecutor(loop, executor, blocking);
  }

  /** Settles in a poll phase after {@code stage} completes. Until then it keeps the loop alive. */
  public static <T extends @Nullable Object> Promise<T> from(
      EventLoop loop, CompletionStage<T> stage) {
    return PromiseSources.ofStage(loop, stage);
  }

  /** Gives every value in order, or the first rejection. */
  public static <T extends @Nullable Object> Promise<List<T>> all(
      EventLoop loop, List<Promise<T>> promises) {
    return PromiseGroups.all(loop, promises);
  }

  /** Gives every outcome in order, and is never rejected. */
  public static <T extends @Nullable Object> Promise<List<Outcome<T>>> allSettled(
      EventLoop loop, List<Promise<T>> promises) {
    return PromiseGroups.allSettled(loop, promises);
  }

  /** Gives the first value, or an {@link AggregateException} if there will be none. */
  public static <T extends @Nullable Object> Promise<T> any(
      EventLoop loop, List<Promise<T>> promises) {
    return PromiseGroups.any(loop, promises);
  }

  /** Settles as the first to settle. With no promises it never settles. */
  public static <T extends @Nullable Object> Promise<T> race(
      EventLoop loop, List<Promise<T>> promises) {
    return PromiseGroups.race(loop, promises);
  }

  /** Sends the reasons of unhandled rejections to {@code listener}, at the end of each drain. */
  public static void onUnhandledRejection(EventLoop loop, Consumer<Throwable> listener) {
    loop.promises().checkOpen("onUnhandledRejection");
    loop.promises().onUnhandledRejection(requireNonNull(listener, "listener"));
  }

  /** Tells {@code listener} when a rejection that was reported gets a handler after all. */
  public static void onRejectionHandled(EventLoop loop, Consumer<Throwable> listener) {
    loop.promises().checkOpen("onRejectionHandled");
    loop.promises().onRejectionHandled(requireNonNull(listener, "listener"));
  }

  /** Promises what {@code onFulfilled} makes of the value. A rejection passes through. */
  public <R extends @Nullable Object> Promise<R> then(Step<T, R> onFulfilled) {
    return this.<R>then(onFulfilled, Promise.<R>rethrowing());
  }

  /** Promises the result of whichever handler applies. */
  public <R extends @Nullable Object> Promise<R> then(
      Step<T, R> onFulfilled, Step<Throwable, R> onRejected) {
    return this.<R, R>chain(
        onFulfilled, onRejected, (next, value) -> next.settle(new Fulfilled<R>(value)));
  }

  /** As {@link #then(Step)}, for a handler with no result. */
  public Promise<@Nullable Void> thenAccept(Action<T> onFulfilled) {
    requireNonNull(onFulfilled, "onFulfilled");
    return this.<@Nullable Void>then(
        value -> {
          onFulfilled.accept(value);
          return null;
        });
  }

  /**
   * As {@link #then(Step)}, for a handler that returns a promise. That costs two more microtasks.
   */
  public <R extends @Nullable Object> Promise<R> thenCompose(Step<T, Promise<R>> onFulfilled) {
    return this.<R>thenCompose(onFulfilled, Promise.<Promise<R>>rethrowing());
  }

  /** As {@link #then(Step, Step)}, for handlers that return promises. */
  public <R extends @Nullable Object> Promise<R> thenCompose(
      Step<T, Promise<R>> onFulfilled, Step<Throwable, Promise<R>> onRejected) {
    return this.<Promise<R>, R>chain(onFulfilled, onRejected, Promise::adopt);
  }

  /** JavaScript's {@code catch}: replaces a rejection by a value. A value passes through. */
  public Promise<T> catching(Step<Throwable, T> onRejected) {
    return this.<T>then(value -> value, onRejected);
  }

  /** JavaScript's {@code finally}: runs either way, and passes the outcome on unless it throws. */
  public Promise<T> andFinally(Runnable onSettled) {
    requireNonNull(onSettled, "onSettled");
    return this.<T>thenCompose(
        value -> after(onSettled, new Fulfilled<T>(value)),
        reason -> after(onSettled, new Rejected<T>(reason)));
  }

  /** A future that completes in a microtask after this settles. It counts as a handler. */
  public CompletableFuture<T> toCompletableFuture() {
    CompletableFuture<T> future = new CompletableFuture<>();
    subscribe(future::complete, future::completeExceptionally);
    return future;
  }

  @Override
  public String toString() {
    return "Promise " + (outcome == null ? "pending" : outcome);
  }

  private Promise<T> after(Runnable onSettled, Outcome<T> passedOn) {
    onSettled.run();
    Promise<T> later = new Promise<>(loop);
    loop.promises().queueJob(() -> later.settle(passedOn));
    return later;
  }

  private static <R extends @Nullable Object> Step<Throwable, R> rethrowing() {
    return reason -> {
      throw reason;
    };
  }

  private <V extends @Nullable Object, R extends @Nullable Object> Promise<R> chain(
      Step<T, V> onFulfilled, Step<Throwable, V> onRejected, BiConsumer<Promise<R>, V> deliver) {
    requireNonNull(onFulfilled, "onFulfilled");
    requireNonNull(onRejected, "onRejected");
    Promise<R> next = new Promise<>(loop);
    subscribe(
        value -> next.attempt(onFulfilled, value, deliver),
        reason -> next.attempt(onRejected, reason, deliver));
    return next;
  }

  private <A extends @Nullable Object, V extends @Nullable Object> void attempt(
      Step<A, V> handler, A input, BiConsumer<Promise<T>, V> deliver) {
    try {
      deliver.accept(this, handler.apply(input));
    } catch (Throwable reason) {
      settle(new Rejected<T>(reason));
    }
  }

  private void adopt(Promise<T> other) {
    if (requireNonNull(other, "A handler returned null instead of a promise").equals(this)) {
      settle(new Rejected<T>(new IllegalStateException("A promise cannot wait for itself")));
    } else if (!other.belongsTo(loop)) {
      settle(new Rejected<T>(ofAnotherLoop()));
    } else {
      loop.promises().queueJob(() -> other.subscribe(this::settle));
    }
  }

  boolean belongsTo(EventLoop expected) {
    return loop.equals(expected);
  }

  static IllegalArgumentException ofAnotherLoop() {
    return new IllegalArgumentException(
        "That promise belongs to another loop. Pass it on with toCompletableFuture() and Promise.from().");
  }

  void subscribe(Consumer<T> onFulfilled, Consumer<Throwable> onRejected) {
    subscribe(
        settled -> {
          if (settled instanceof Fulfilled<T> fulfilled) {
            onFulfilled.accept(fulfilled.value());
          } else if (settled instanceof Rejected<T> rejected) {
            onRejected.accept(rejected.reason());
          }
        });
  }

  void subscribe(Consumer<Outcome<T>> reaction) {
    loop.promises().checkOwner("then");
    if (onFirstHandler != null) {
      onFirstHandler.run();
      onFirstHandler = null;
    }
    if (outcome == null) {
      waiting.add(reaction);
    } else {
      react(reaction, outcome);
    }
  }

  private void settle(Outcome<T> settled) {
    outcome = settled;
    if (waiting.isEmpty() && settled instanceof Rejected<T> rejected) {
      onFirstHandler = loop.promises().rejected(rejected.reason());
    }
    waiting.forEach(reaction -> react(reaction, settled));
    waiting.clear();
  }

  private void react(Consumer<Outcome<T>> reaction, Outcome<T> settled) {
    loop.promises().queueJob(() -> reaction.accept(settled));
  }
}
