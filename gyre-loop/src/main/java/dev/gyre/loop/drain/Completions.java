package dev.gyre.loop.drain;

import dev.gyre.loop.Callback;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.CallbackQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a callback and its error through the dispatcher without making a closure for them. */
public final class Completions implements Consumer<Callback<@Nullable Void>> {
  private final Dispatcher dispatcher;
  private @Nullable SystemException error;

  public Completions(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  public void dispatch(
      Handle source, Callback<@Nullable Void> done, @Nullable SystemException error) {
    this.error = error;
    dispatcher.dispatch(CallbackQueue.IO, source, this, done);
  }

  @Override
  public void accept(Callback<@Nullable Void> done) {
    done.done(error, null);
  }
}
