package dev.gyre.loop.turn;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Request;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.FileCall;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Work;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One trip to the pool and back. */
public final class PoolRequest<T extends @Nullable Object> implements Request, Work {
  private final Loop loop;
  private final String name;
  private final Callable<T> work;
  private final BiConsumer<@Nullable Throwable, @Nullable T> done;
  private final @Nullable LoopObserver observer;
  private @Nullable T result;
  private @Nullable Throwable failure;

  public PoolRequest(
      Loop loop, String name, Callable<T> work, BiConsumer<@Nullable Throwable, @Nullable T> done) {
    this.loop = loop;
    this.name = name;
    this.work = work;
    this.done = done;
    this.observer = loop.dispatcher.observer;
  }

  public Request submit() {
    loop.requestStarted();
    loop.dispatcher.scheduled(CallbackQueue.IO, this);
    loop.backend.pool().submit(this);
    return this;
  }

  @Override
  public boolean cancel() {
    loop.owner.check("cancel");
    boolean withdrawn = loop.backend.pool().cancel(this);
    if (withdrawn) {
      FileOperation<?> operation = fileOperation();
      failure =
          operation == null
              ? new SystemException(ErrorCode.ECANCELED, name)
              : operation.failure(ErrorCode.ECANCELED);
    }
    return withdrawn;
  }

  @Override
  public String describe() {
    FileOperation<?> operation = fileOperation();
    return operation == null ? name : operation.footprint().toString();
  }

  @Override
  public @Nullable FileOperation<?> fileOperation() {
    return work instanceof FileCall<T> call ? call.operation() : null;
  }

  @Override
  public void perform() {
    if (observer != null) {
      observer.workStarted(this);
    }
    try {
      result = work.call();
    } catch (Throwable error) {
      failure = error;
    }
    if (observer != null) {
      observer.workFinished(this);
    }
  }

  @Override
  public void report() {
    loop.requestFinished();
    loop.dispatcher.dispatch(CallbackQueue.IO, this, () -> done.accept(failure, result));
  }

  @Override
  public String toString() {
    return describe();
  }
}
