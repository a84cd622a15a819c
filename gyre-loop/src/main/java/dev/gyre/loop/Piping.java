package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One {@link StreamHandle#pipeTo}. */
final class Piping {
  private final StreamHandle source;
  private final StreamHandle target;
  private final Callback<@Nullable Void> done;
  private boolean sourceEnded;
  private boolean isOver;

  Piping(StreamHandle source, StreamHandle target, Callback<@Nullable Void> done) {
    this.source = source;
    this.target = requireNonNull(target, "target");
    this.done = requireNonNull(done, "done");
  }

  void start() {
    source.onClose(this::cancelUnlessEnded);
    target.onClose(this::cancelUnlessEnded);
    source.onError(this::fail);
    target.onError(this::fail);
    target.onDrain(this::resume);
    source.read(this::copy, this::shutDown);
  }

  private void copy(ByteBuffer data) {
    if (target.isClosing() || !target.write(data)) {
      source.pause();
    }
  }

  private void resume() {
    if (!source.isClosing() && !sourceEnded) {
      source.resume();
    }
  }

  private void shutDown() {
    if (!target.isClosing()) {
      sourceEnded = true;
      target.shutdown(this::afterShutdown);
    }
  }

  private void afterShutdown(@Nullable SystemException error, @Nullable Void nothing) {
    if (error == null) {
      finish(null);
    } else if (error.code() == ErrorCode.ENOTSOCK) {
      target.close();
      finish(null);
    } else {
      fail(error);
    }
  }

  /** After the source's end, the shutdown tells how it went. */
  private void cancelUnlessEnded() {
    if (!sourceEnded) {
      fail(new SystemException(ErrorCode.ECANCELED, "pipe"));
    }
  }

  private void fail(SystemException error) {
    source.close();
    target.close();
    finish(error);
  }

  private void finish(@Nullable SystemException error) {
    if (!isOver) {
      isOver = true;
      done.done(error, null);
    }
  }
}
