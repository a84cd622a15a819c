package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Reads a stream only while its subscriber has asked for more. */
final class StreamPublisher implements Flow.Publisher<ByteBuffer>, Flow.Subscription {
  private static final Flow.Subscription SPENT =
      new Flow.Subscription() {
        @Override
        public void request(long count) {}

        @Override
        public void cancel() {}
      };

  private final EventLoop loop;
  private final StreamHandle stream;
  private final @Nullable Framing framing;
  private final Handle keepAlive;
  private final AtomicBoolean isTaken = new AtomicBoolean();

  /** Null before it has subscribed, and once nothing more is owed to it. */
  private Flow.@Nullable Subscriber<? super ByteBuffer> subscriber;

  private long demand;

  StreamPublisher(EventLoop loop, StreamHandle stream, @Nullable Framing framing) {
    this.loop = loop;
    this.stream = stream;
    this.framing = framing;
    stream.onClose(() -> end(new SystemException(ErrorCode.ECANCELED, "read")));
    stream.onError(this::fail);
    keepAlive = loop.onWake(() -> {});
  }

  @Override
  public void subscribe(Flow.Subscriber<? super ByteBuffer> given) {
    requireNonNull(given, "subscriber");
    if (isTaken.getAndSet(true)) {
      refuse(given, new IllegalStateException("A stream has only one subscriber"));
    } else if (!Posts.offer(loop, () -> accept(given))) {
      refuse(given, new SystemException(ErrorCode.ECANCELED, "read"));
    }
  }

  private void accept(Flow.Subscriber<? super ByteBuffer> given) {
    if (stream.isClosing()) {
      refuse(given, new SystemException(ErrorCode.ECANCELED, "read"));
    } else {
      subscriber = given;
      given.onSubscribe(this);
    }
  }

  private static void refuse(Flow.Subscriber<?> given, Throwable reason) {
    given.onSubscribe(SPENT);
    given.onError(reason);
  }

  @Override
  public void request(long count) {
    onLoop(() -> raiseDemand(count));
  }

  @Override
  public void cancel() {
    onLoop(
        () -> {
          if (subscriber != null) {
            subscriber = null;
            stream.close();
          }
        });
  }

  private void onLoop(Runnable task) {
    if (loop.isLoopThread()) {
      task.run();
    } else {
      Posts.offer(loop, task);
    }
  }

  private void raiseDemand(long count) {
    if (subscriber == null || stream.isClosing()) {
      return;
    } else if (count <= 0) {
      fail(new IllegalArgumentException("A request must be for 1 or more, not " + count));
      return;
    }
    demand += Math.min(count, Long.MAX_VALUE - demand);
    if (stream.isActive()) {
      return;
    } else if (framing == null) {
      stream.read(this::publish, () -> end(null));
    } else {
      stream.read(framing, this::publish, () -> end(null));
    }
  }

  private void publish(ByteBuffer lent) {
    demand--;
    requireNonNull(subscriber).onNext(ByteBuffer.allocate(lent.remaining()).put(lent).flip());
    if (demand == 0) {
      stream.pause();
    }
  }

  private void fail(Throwable error) {
    stream.close();
    end(error);
  }

  private void end(@Nullable Throwable error) {
    keepAlive.close();
    Flow.Subscriber<? super ByteBuffer> last = subscriber;
    subscriber = null;
    if (last != null && error == null) {
      last.onComplete();
    } else if (last != null) {
      last.onError(error);
    }
  }
}
