package dev.gyre.node;

import dev.gyre.engine.Args;
import dev.gyre.loop.spi.Spinner;
import java.lang.reflect.Type;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One piece of work for a runtime, and the future of its result. */
final class Call<T extends @Nullable Object> extends CompletableFuture<T> {
  /** Runs on the runtime's thread, and gives at index 0 a value, which may be a promise. */
  interface Work {
    Args run(Bridge bridge);
  }

  private static final Spinner SPINNER = new Spinner();

  final Work work;
  final Type resultType;

  /** When it was queued, and later when it began. Guarded by its session. */
  long sinceNanos;

  /** How long Gyre had spent loading by then. Guarded likewise. */
  long loadingNanos;

  /** When it began; or null. */
  volatile @Nullable Long beganNanos;

  /** Hears whether it failed, before anyone who waits for it does. */
  volatile @Nullable Consumer<Boolean> onEnd;

  /** Whether it has a runtime of a pool to itself until it ends. */
  boolean holdsRuntime;

  /** Whether a runtime has ended with this as its first call, before it began. */
  boolean wasTakenBack;

  /** Withdraws it from whichever pool or session has it now. */
  volatile @Nullable Consumer<Call<?>> onCancel;

  /** The thread of the runtime that has it. */
  volatile @Nullable Thread completer;

  private @Nullable Object result;
  private @Nullable Throwable failure;

  Call(Type resultType, Work work) {
    this.resultType = resultType;
    this.work = work;
  }

  /** Keeps the outcome until {@link #deliver}. */
  void settle(@Nullable Object result, @Nullable Throwable failure) {
    this.result = result;
    this.failure = failure;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // It was converted to resultType.
  void deliver() {
    if (failure == null) {
      tellEnd(/* failed= */ false);
      complete((T) result);
    } else {
      completeExceptionally(failure);
    }
  }

  @Override
  public boolean completeExceptionally(Throwable reason) {
    tellEnd(/* failed= */ true);
    return super.completeExceptionally(reason);
  }

  private void tellEnd(boolean failed) {
    Consumer<Boolean> listener = onEnd;
    onEnd = null;
    if (listener != null) {
      listener.accept(failed);
    }
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    boolean cancelled = super.cancel(mayInterruptIfRunning);
    Consumer<Call<?>> withdraw = onCancel;
    if (cancelled && withdraw != null) {
      withdraw.accept(this);
    }
    return cancelled;
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    prepareToWait();
    return super.get();
  }

  @Override
  public T join() {
    prepareToWait();
    return super.join();
  }

  private void prepareToWait() {
    if (!isDone() && Thread.currentThread().equals(completer)) {
      throw new IllegalStateException(
          "Waiting here would never end: this is the runtime's own thread. Chain the future with thenCompose, or return it.");
    }
    SPINNER.await(this::isDone);
  }

  /** Waits for a method that blocks. An interrupt cancels the call. */
  T await() throws InterruptedException, ExecutionException {
    try {
      return get();
    } catch (InterruptedException e) {
      cancel(true);
      Thread.currentThread().interrupt();
      throw e;
    }
  }

  CompletableFuture<T> submitTo(Caller caller) {
    caller.submit(this);
    return this;
  }
}
