package dev.gyre.loop.streams;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Closes a socket that takes too long to connect, which is the only way to give up on it. */
final class ConnectDeadline implements Callback<@Nullable Void> {
  private final StreamHandleImpl socket;
  private final Callback<@Nullable Void> done;
  private final Timeout timer;
  private boolean passed;

  ConnectDeadline(StreamHandleImpl socket, Duration timeout, Callback<@Nullable Void> done) {
    this.socket = socket;
    this.done = done;
    timer = socket.loop.timers.create(timeout, this::pass, /* repeats= */ false);
  }

  private void pass() {
    passed = !socket.isClosing();
    socket.close();
  }

  @Override
  public void done(@Nullable SystemException error, @Nullable Void nothing) {
    timer.cancel();
    done.done(passed ? new SystemException(ErrorCode.ETIMEDOUT, "connect") : error, null);
  }
}
