package dev.gyre.loop.files;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.Profile;
import dev.gyre.loop.Request;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.FileCall;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.turn.Loop;
import dev.gyre.loop.turn.PoolRequest;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Sends typed file operations to a loop's pool. */
final class FileTrips {
  private final Loop loop;

  FileTrips(Loop loop) {
    this.loop = loop;
  }

  Profile profile() {
    return loop.profile;
  }

  <T> Request get(FileOperation<T> operation, Callback<T> done) {
    requireNonNull(done, "done");
    return submit(operation, (error, result) -> done.done(expected(error), result));
  }

  Request run(FileOperation<?> operation, Callback<@Nullable Void> done) {
    requireNonNull(done, "done");
    return submit(operation, (error, result) -> done.done(expected(error), null));
  }

  private <T extends @Nullable Object> Request submit(
      FileOperation<T> operation, BiConsumer<@Nullable Throwable, @Nullable T> done) {
    FileOperation.Footprint footprint = operation.footprint(); // Also refuses a null path.
    loop.owner.checkOpen(footprint.syscall());
    var call = new FileCall<T>(operation, loop.backend.files());
    return new PoolRequest<T>(loop, footprint.syscall(), call, done).submit();
  }

  /** Anything but a system's error is a bug, and so an uncaught error. */
  private static @Nullable SystemException expected(@Nullable Throwable error) {
    if (error == null || error instanceof SystemException) {
      return (SystemException) error;
    }
    throw new IllegalStateException("A file request failed without an error code", error);
  }
}
