package dev.gyre.loop.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A body that is coming. It waits until it is read, and the peer is made to wait with it. Use it
 * only on the loop's thread; its callbacks run in poll, or in a tick for what had to wait.
 */
public final class HttpBody {
  private final Connection connection;
  private @Nullable Consumer<ByteBuffer> onData;
  private @Nullable Callback<HttpHeaders> done;
  private @Nullable ByteBuffer waiting;
  private @Nullable HttpHeaders trailers;
  private @Nullable SystemException failure;
  private boolean paused;

  HttpBody(Connection connection) {
    this.connection = connection;
  }

  /**
   * Starts reading.
   *
   * @param onData gets a buffer that is lent only until it returns
   * @param done gets the trailers, of which there are seldom any, or why the body was cut short
   * @throws IllegalStateException if the body was read before, or dropped when its reply ended
   */
  public void read(Consumer<ByteBuffer> onData, Callback<HttpHeaders> done) {
    connection.checkThread();
    if (isTaken()) {
      throw new IllegalStateException("A body can be read only once, and before its reply ends");
    }
    this.done = requireNonNull(done, "done");
    this.onData = requireNonNull(onData, "onData");
    connection.bodyWanted();
    resume();
  }

  /**
   * Reads it whole. {@code done} gets {@code EMSGSIZE} as soon as it is over {@code limit} bytes.
   */
  public void readAll(int limit, Callback<byte[]> done) {
    requireNonNull(done, "done");
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    read(
        data -> {
          if (data.remaining() > limit - whole.size()) {
            discard();
            done.done(new SystemException(ErrorCode.EMSGSIZE, "read"), null);
          } else {
            whole.writeBytes(Connection.copy(data).array());
          }
        },
        (error, unused) -> done.done(error, error == null ? whole.toByteArray() : null));
  }

  /** Stops calling back until {@link #resume}. */
  public void pause() {
    connection.checkThread();
    paused = true;
  }

  /** Goes on after {@link #pause}. */
  public void resume() {
    connection.checkThread();
    paused = false;
    if (isTaken() && (waiting != null || trailers != null)) {
      connection.loop.nextTick(this::catchUp);
    }
  }

  boolean isTaken() {
    return onData != null;
  }

  boolean isBeingRead() {
    return done != null;
  }

  boolean isBackedUp() {
    return waiting != null;
  }

  void discard() {
    onData = data -> {};
    done = null;
    waiting = null;
    paused = false;
  }

  void add(ByteBuffer lent) {
    if (onData == null || paused) {
      waiting = Connection.copy(lent);
    } else {
      onData.accept(lent);
    }
  }

  void end(@Nullable SystemException error, List<String> fields) {
    failure = error;
    trailers = new HttpHeaders(fields);
    tellEnd();
  }

  private void catchUp() {
    ByteBuffer data = waiting;
    try {
      if (data != null && !paused) {
        waiting = null;
        connection.proceed();
        add(data);
      }
      tellEnd();
    } catch (RuntimeException | Error thrown) {
      connection.programFailed();
      throw thrown;
    }
  }

  /** A failure does not wait behind a pause, which nothing might ever lift. */
  private void tellEnd() {
    Callback<HttpHeaders> last = done;
    if (last != null && trailers != null && (failure != null || (waiting == null && !paused))) {
      discard();
      last.done(failure, failure == null ? trailers : null);
    }
  }
}
