package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Asks its publisher for more only while the stream has room. */
final class StreamSubscriber implements Flow.Subscriber<ByteBuffer> {
  private final EventLoop loop;
  private final StreamHandle stream;
  private final Callback<@Nullable Void> done;
  private final Handle keepAlive;
  private final AtomicReference<Flow.@Nullable Subscription> subscription = new AtomicReference<>();
  private volatile boolean isOver;

  StreamSubscriber(EventLoop loop, StreamHandle stream, Callback<@Nullable Void> done) {
    this.loop = loop;
    this.stream = stream;
    this.done = requireNonNull(done, "done");
    stream.onClose(() -> end(new SystemException(ErrorCode.ECANCELED, "write")));
    stream.onError(this::end);
    stream.onDrain(this::askForMore);
    keepAlive = loop.onWake(() -> {});
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    if (!subscription.compareAndSet(null, requireNonNull(given, "subscription")) || isOver) {
      given.cancel();
    } else {
      given.request(1);
    }
  }

  @Override
  public void onNext(ByteBuffer data) {
    requireNonNull(data, "data");
    whileOpen(
        () -> {
          if (stream.write(data)) {
            askForMore();
          }
        });
  }

  @Override
  public void onError(Throwable failure) {
    requireNonNull(failure, "failure");
    whileOpen(() -> end(new SystemException(ErrorCode.ECANCELED, "write", failure)));
  }

  @Override
  public void onComplete() {
    whileOpen(() -> stream.shutdown((error, nothing) -> end(error)));
  }

  private void whileOpen(Runnable task) {
    Posts.offer(
        loop,
        () -> {
          if (!stream.isClosing()) {
            task.run();
          }
        });
  }

  private void askForMore() {
    Flow.Subscription current = subscription.get();
    if (current != null) {
      current.request(1);
    }
  }

  private void end(@Nullable SystemException error) {
    if (error != null) {
      stream.close();
    }
    if (isOver) {
      return;
    }
    isOver = true;
    keepAlive.close();
    Flow.Subscription current = subscription.get();
    if (error != null && current != null) {
      current.cancel();
    }
    // The end of a pipe that is no socket can be told only by closing it.
    done.done(error != null && error.code() == ErrorCode.ENOTSOCK ? null : error, null);
  }
}
