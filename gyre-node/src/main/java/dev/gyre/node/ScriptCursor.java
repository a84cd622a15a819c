package dev.gyre.node;

import java.lang.reflect.Type;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A place in a script's stream or iterable. Each step is a call, under the usual time limit. */
record ScriptCursor(Bridge bridge, Object cursor, Type itemType) {
  /** Gives null at the end. */
  @Nullable Object awaitNext() throws InterruptedException, ExecutionException {
    Call<@Nullable Object> call = step();
    bridge.session.submit(call);
    return call.await();
  }

  /** The listener is in place first, so that one which asks again does not deepen the stack. */
  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the listener.
  void next(BiConsumer<@Nullable Object, @Nullable Throwable> listener) {
    Call<@Nullable Object> call = step();
    call.whenComplete(listener);
    bridge.session.submit(call);
  }

  private Call<@Nullable Object> step() {
    return new Call<>(itemType, into -> into.helper("advanceCursor", cursor));
  }

  /** Destroys the stream. */
  void close() {
    bridge.session.submit(new Call<>(Void.class, into -> into.helper("closeCursor", cursor)));
  }
}
