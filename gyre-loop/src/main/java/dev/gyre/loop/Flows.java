package dev.gyre.loop;

import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * Bridges between streams and {@link Flow}, with back-pressure across them. Make one on the loop's
 * thread; any thread may then use it. Each takes over its stream's {@code onError}, closes the
 * stream on a failure, and keeps the loop alive until it is over.
 */
public final class Flows {
  private Flows() {}

  /**
   * Publishes a stream's input, in buffers of their own, to one subscriber on the loop's thread.
   * Cancelling closes the stream. The peer's end leaves it open, since it can still be written.
   */
  public static Flow.Publisher<ByteBuffer> publisherOf(EventLoop loop, StreamHandle stream) {
    return new StreamPublisher(loop, stream, null);
  }

  /** As the shorter form, with a buffer for each message. */
  public static Flow.Publisher<ByteBuffer> publisherOf(
      EventLoop loop, StreamHandle stream, Framing framing) {
    return new StreamPublisher(loop, stream, framing);
  }

  /**
   * Writes what a publisher gives, and then {@linkplain StreamHandle#shutdown shuts the stream
   * down}. It takes over {@code onDrain}. {@code done} runs once, on the loop's thread; a
   * publisher's failure reaches it as the cause of {@code ECANCELED}.
   */
  public static Flow.Subscriber<ByteBuffer> subscriberOf(
      EventLoop loop, StreamHandle stream, Callback<@Nullable Void> done) {
    return new StreamSubscriber(loop, stream, done);
  }
}
