package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where calls are sent: a session or a pool. */
interface Caller {
  /** Safe from any thread. A refusal fails the call, and is not thrown. */
  void submit(Call<?> call);

  /** The bridge, if this is the thread that runs the calls, which must not wait for one. */
  default @Nullable Bridge bridgeOfThisThread() {
    return null;
  }

  default <T extends @Nullable Object> CompletableFuture<T> eval(String code, Class<T> type) {
    requireNonNull(code, "code");
    return new Call<T>(requireNonNull(type, "type"), bridge -> bridge.helper("evaluate", code))
        .submitTo(this);
  }
}
