package dev.gyre.node;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Reads a script's stream, asking for a chunk only when the last one has been used up. */
final class ScriptInputStream extends InputStream {
  private final ScriptCursor cursor;
  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private boolean ended;
  private @Nullable IOException failure;
  private volatile boolean closed;

  ScriptInputStream(ScriptCursor cursor) {
    this.cursor = cursor;
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(chunk.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, chunk.remaining());
    chunk.get(into, offset, count);
    return count;
  }

  @Override
  public int available() {
    return chunk.remaining();
  }

  private boolean fill() throws IOException {
    while (!chunk.hasRemaining() && !ended && !closed && failure == null) {
      try {
        if (cursor.awaitNext() instanceof byte[] bytes) {
          chunk = ByteBuffer.wrap(bytes);
        } else {
          ended = true;
        }
      } catch (InterruptedException e) {
        failure = new InterruptedIOException("Interrupted while waiting for the script");
      } catch (ExecutionException e) {
        failure = new IOException(e.getCause());
      }
    }
    if (failure != null) {
      throw failure;
    } else if (closed) {
      throw new IOException("The stream is closed");
    }
    return !ended;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      cursor.close();
    }
  }
}
