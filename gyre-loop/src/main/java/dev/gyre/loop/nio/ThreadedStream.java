package dev.gyre.loop.nio;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.StreamEndpoint;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Blocking streams as an endpoint. Each direction has a helper thread, started when needed. */
public final class ThreadedStream implements StreamEndpoint {
  private final @Nullable InputStream in;
  private final @Nullable OutputStream out;
  private final boolean owned;
  private final Executor reporter;
  private final ExecutorService reader = helper("gyre-pipe-reader");
  private final ExecutorService writer = helper("gyre-pipe-writer");
  private @Nullable Listener listener;
  private byte @Nullable [] readBuffer;
  private boolean reading;
  private boolean blocking;
  private boolean closed;

  /** From the start of a read until its result has been reported. */
  private boolean readUnderWay;

  /** A result that arrived after reading had stopped. */
  private @Nullable Runnable heldBack;

  /** {@code reporter} runs what any thread gives it in the loop's poll. */
  public ThreadedStream(@Nullable InputStream in, @Nullable OutputStream out, Executor reporter) {
    this(in, out, /* owned= */ true, reporter);
  }

  private ThreadedStream(
      @Nullable InputStream in, @Nullable OutputStream out, boolean owned, Executor reporter) {
    this.in = in;
    this.out = out;
    this.owned = owned;
    this.reporter = reporter;
  }

  static ThreadedStream standard(int descriptor, Executor reporter) {
    FileDescriptor standard =
        switch (descriptor) {
          case 0 -> FileDescriptor.in;
          case 1 -> FileDescriptor.out;
          case 2 -> FileDescriptor.err;
          default -> throw new SystemException(ErrorCode.ENOTSUP, "open");
        };
    return new ThreadedStream(
        new FileInputStream(standard),
        new FileOutputStream(standard),
        /* owned= */ false,
        reporter);
  }

  @Override
  public void attach(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void startReading() {
    if (in == null) {
      throw new SystemException(ErrorCode.ENOTCONN, "read");
    }
    reading = true;
    Runnable result = heldBack;
    heldBack = null;
    if (result != null) {
      reportRead(result);
    }
    readMore();
  }

  @Override
  public void stopReading() {
    reading = false;
  }

  @Override
  public long tryWrite(Chunk first) {
    long total = 0;
    OutputStream sink = sink();
    for (Chunk chunk = first.advance(0); blocking && chunk != null; ) {
      ByteBuffer bytes = gather(chunk);
      SystemException error = writeNow(sink, bytes);
      if (error != null) {
        throw error;
      }
      total += bytes.limit();
      chunk = chunk.advance(bytes.limit());
    }
    return total;
  }

  @Override
  public void write(@Nullable Chunk first) {
    if (first == null) {
      report(() -> reports().written(0, null));
      return;
    }
    OutputStream sink = sink();
    ByteBuffer bytes = gather(first);
    writer.execute(
        () -> {
          SystemException error = writeNow(sink, bytes);
          report(
              () -> {
                int sent = error == null ? bytes.limit() : 0;
                first.advance(sent);
                reports().written(sent, error);
              });
        });
  }

  @Override
  public void shutdown() {
    release(writer, sink());
  }

  @Override
  public void setBlocking(boolean blocking) {
    this.blocking = blocking;
  }

  @Override
  public void close() {
    closed = true;
    reading = false;
    release(writer, out);
    writer.shutdown();
    reader.shutdownNow();
    if (owned && in != null) {
      // Closing can wait for a read, and can be what ends one, so it has a thread of its own.
      ExecutorService closer = helper("gyre-pipe-closer");
      release(closer, in);
      closer.shutdown();
    }
  }

  private void readMore() {
    if (reading && !readUnderWay) {
      readUnderWay = true;
      byte[] buffer = readBuffer == null ? new byte[READ_BYTES] : readBuffer;
      readBuffer = buffer;
      reader.execute(() -> reportRead(readNow(buffer)));
    }
  }

  /** Reads on the helper thread, and returns what the loop is to do with the result. */
  private Runnable readNow(byte[] buffer) {
    try {
      int count = requireNonNull(in).read(buffer);
      return count < 0
          ? () -> end(null)
          : () -> reports().received(ByteBuffer.wrap(buffer, 0, count));
    } catch (IOException e) {
      return () -> end(SocketErrors.translate(e, "read"));
    }
  }

  private void reportRead(Runnable result) {
    report(
        () -> {
          if (!reading) {
            heldBack = result;
            return;
          }
          try {
            result.run();
          } finally {
            readUnderWay = false;
            readMore();
          }
        });
  }

  private void end(@Nullable SystemException error) {
    reading = false;
    reports().ended(error);
  }

  private void report(Runnable report) {
    reporter.execute(
        () -> {
          if (!closed) {
            report.run();
          }
        });
  }

  private Listener reports() {
    return requireNonNull(listener);
  }

  private OutputStream sink() {
    if (out == null) {
      throw new SystemException(ErrorCode.EPIPE, "write");
    }
    return out;
  }

  private void release(Executor thread, @Nullable AutoCloseable stream) {
    if (owned && stream != null) {
      thread.execute(
          () -> {
            try {
              stream.close();
            } catch (Exception ignored) {
              // Every write was flushed, and has had its own result.
            }
          });
    }
  }

  private static ByteBuffer gather(Chunk first) {
    long length = 0;
    for (Chunk chunk = first; chunk != null && length < READ_BYTES; chunk = chunk.next) {
      length += chunk.remaining;
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(length, READ_BYTES));
    return bytes.limit(first.gatherInto(bytes));
  }

  private static @Nullable SystemException writeNow(OutputStream sink, ByteBuffer bytes) {
    try {
      sink.write(bytes.array(), bytes.arrayOffset(), bytes.limit());
      sink.flush();
      return null;
    } catch (IOException e) {
      return SocketErrors.translate(e, "write");
    }
  }

  static ExecutorService helper(String name) {
    return Executors.newSingleThreadExecutor(
        task -> {
          Thread thread = new Thread(task, name);
          thread.setDaemon(true);
          return thread;
        });
  }
}
