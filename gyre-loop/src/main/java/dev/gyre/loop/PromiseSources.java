package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Promise.Resolvers;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The promises that something outside the drain settles: a request, or another thread. */
final class PromiseSources {
  private PromiseSources() {}

  static <T extends @Nullable Object> Promise<T> ofCallback(
      EventLoop loop, Consumer<Callback<T>> request) {
    Resolvers<T> result = Promise.withResolvers(loop);
    request.accept((error, value) -> decide(result, error, value));
    return result.promise();
  }

  static <T extends @Nullable Object> Promise<T> onPool(EventLoop loop, Callable<T> blocking) {
    Resolvers<T> result = Promise.withResolvers(loop);
    loop.queueWork(blocking, (error, value) -> decide(result, error, value));
    return result.promise();
  }

  static <T extends @Nullable Object> Promise<T> onExecutor(
      EventLoop loop, Executor executor, Callable<T> blocking) {
    loop.promises().checkOpen("offload");
    requireNonNull(blocking, "blocking");
    CompletableFuture<T> future = new CompletableFuture<>();
    executor.execute(
        () -> {
          try {
            future.complete(blocking.call());
          } catch (Throwable error) {
            future.completeExceptionally(error);
          }
        });
    return ofStage(loop, future);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It fails only if the loop has closed meanwhile.
  static <T extends @Nullable Object> Promise<T> ofStage(EventLoop loop, CompletionStage<T> stage) {
    Resolvers<T> result = Promise.withResolvers(loop);
    stage.whenComplete(
        (value, error) ->
            loop.execute(
                () -> {
                  loop.promises().requestFinished();
                  boolean wrapped =
                      error instanceof CompletionException && error.getCause() != null;
                  decide(result, wrapped ? error.getCause() : error, value);
                }));
    loop.promises().requestStarted();
    return result.promise();
  }

  @SuppressWarnings("NullAway") // Without an error, the value is null only if T allows that.
  private static <T extends @Nullable Object> void decide(
      Resolvers<T> result, @Nullable Throwable error, @Nullable T value) {
    if (error == null) {
      result.resolve(value);
    } else {
      result.reject(error);
    }
  }
}
