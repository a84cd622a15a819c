package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Bytes;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.node.runtime.Stdio;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Sends a program's output to the application's streams, or else in whole lines to its logger. */
final class ConsoleOutput implements Stdio {
  private static final int LONGEST_HELD_BYTES = 1 << 20;

  private final @Nullable OutputStream out;
  private final @Nullable OutputStream err;
  private final Logger logger;
  private final ByteArrayOutputStream outLine = new ByteArrayOutputStream();
  private final ByteArrayOutputStream errLine = new ByteArrayOutputStream();

  ConsoleOutput(@Nullable OutputStream out, @Nullable OutputStream err, Logger logger) {
    this.out = out;
    this.err = err;
    this.logger = logger;
  }

  @Override
  public void write(int fd, ByteBuffer buffer) {
    byte[] bytes = Bytes.readAll(buffer);
    OutputStream stream = fd == 1 ? out : err;
    if (stream == null) {
      logLines(fd == 1 ? outLine : errLine, bytes);
      return;
    }
    try {
      synchronized (stream) { // The runtimes of a pool share it.
        stream.write(bytes);
        stream.flush();
      }
    } catch (IOException e) {
      throw new SystemException(ErrorCode.EPIPE, "write");
    }
  }

  private synchronized void logLines(ByteArrayOutputStream line, byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    if (end > 0) {
      line.write(bytes, 0, end - 1);
      log(line);
    }
    line.write(bytes, end, bytes.length - end);
    if (line.size() > LONGEST_HELD_BYTES) {
      log(line);
    }
  }

  /** Logs what was left without a line's end. */
  synchronized void flush() {
    if (outLine.size() > 0) {
      log(outLine);
    }
    if (errLine.size() > 0) {
      log(errLine);
    }
  }

  private void log(ByteArrayOutputStream line) {
    logger.log(line.equals(outLine) ? Level.INFO : Level.WARNING, line.toString(UTF_8));
    line.reset();
  }
}
