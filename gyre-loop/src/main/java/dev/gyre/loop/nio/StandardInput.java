package dev.gyre.loop.nio;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.StreamEndpoint;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * The process's standard input, read on a helper thread. Later readers and child processes share
 * it, so a read starts only in poll, and is withdrawn as soon as reading stops.
 */
final class StandardInput implements StreamEndpoint {
  /** Elsewhere closing a channel waits for its read to end by itself. */
  private static final boolean CAN_WITHDRAW = File.separatorChar == '/';

  /** Read but not yet reported. It outlasts a reader that stops just then, for the next one. */
  private static final Deque<ByteBuffer> unread = new ConcurrentLinkedDeque<>();

  /** What a read came to, apart from its bytes. */
  private record Result(boolean ended, @Nullable SystemException error) {}

  private final StreamEndpoint output;
  private final Executor reporter;
  private final ExecutorService reader = ThreadedStream.helper("gyre-stdin-reader");
  private final ByteBuffer buffer = ByteBuffer.allocate(READ_BYTES);
  private FileChannel channel = newChannel();
  private @Nullable Listener listener;
  private @Nullable CompletableFuture<Result> underWay;
  private boolean reading;

  /** {@code output} writes to the same descriptor, which may be a socket or a terminal. */
  StandardInput(StreamEndpoint output, Executor reporter) {
    this.output = output;
    this.reporter = reporter;
  }

  /** Moves bytes that an earlier reader left, and returns how many. */
  static int takeUnread(ByteBuffer target) {
    ByteBuffer bytes = unread.poll();
    if (bytes == null) {
      return 0;
    }
    int count = Math.min(bytes.remaining(), target.remaining());
    target.put(bytes.slice(bytes.position(), count));
    if (bytes.position(bytes.position() + count).hasRemaining()) {
      unread.addFirst(bytes);
    }
    return count;
  }

  @Override
  public void attach(Listener listener) {
    this.listener = listener;
    output.attach(listener);
  }

  @Override
  public void startReading() {
    reading = true;
    reporter.execute(this::beginRead);
  }

  @Override
  public void stopReading() {
    CompletableFuture<Result> read = underWay;
    reading = false;
    underWay = null;
    if (read != null && !read.isDone() && CAN_WITHDRAW) {
      try {
        channel.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      channel = newChannel();
      read.join();
    }
  }

  @Override
  public long tryWrite(Chunk first) {
    return output.tryWrite(first);
  }

  @Override
  public void write(@Nullable Chunk first) {
    output.write(first);
  }

  @Override
  public void shutdown() {
    output.shutdown();
  }

  @Override
  public void setBlocking(boolean blocking) {
    output.setBlocking(blocking);
  }

  @Override
  public void close() {
    stopReading();
    reader.shutdown();
    output.close();
  }

  /** Closing a channel ends its read, and then closes its stream, which this one declines. */
  private static FileChannel newChannel() {
    return new FileInputStream(FileDescriptor.in) {
      @Override
      public void close() {}
    }.getChannel();
  }

  private void beginRead() {
    if (reading && underWay == null) {
      FileChannel source = channel;
      var read = CompletableFuture.supplyAsync(() -> readFrom(source), reader);
      underWay = read;
      var unused = read.thenRun(() -> reporter.execute(() -> report(read)));
    }
  }

  private Result readFrom(FileChannel source) {
    try {
      int count = unread.isEmpty() ? source.read(buffer.clear()) : 0;
      if (count > 0) {
        unread.add(ByteBuffer.allocate(count).put(buffer.flip()).flip());
      }
      return new Result(count < 0, null);
    } catch (IOException e) {
      return new Result(true, SocketErrors.translate(e, "read"));
    }
  }

  @SuppressWarnings("ReferenceEquality") // A withdrawn read still reports, and is told by identity.
  private void report(CompletableFuture<Result> read) {
    if (read != underWay) {
      return;
    }
    underWay = null;
    Result result = read.join();
    if (result.ended) {
      reading = false;
      requireNonNull(listener).ended(result.error);
      return;
    }
    reporter.execute(this::beginRead);
    ByteBuffer bytes = unread.poll();
    if (bytes != null) {
      requireNonNull(listener).received(bytes);
    }
  }
}
