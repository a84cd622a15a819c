package dev.gyre.loop;

import dev.gyre.loop.spi.CallbackQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a callback and its error through the dispatcher without making a closure for them. */
final class Completions implements Consumer<Callback<@Nullable Void>> {
  private final Dispatcher dispatcher;
  private @Nullable SystemException error;

  Completions(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  void dispatch(Handle source, Callback<@Nullable Void> done, @Nullable SystemException error) {
    this.error = error;
    dispatcher.dispatch(CallbackQueue.IO, source, this, done);
  }

  @Override
  public void accept(Callback<@Nullable Void> done) {
    done.done(error, null);
  }
}
