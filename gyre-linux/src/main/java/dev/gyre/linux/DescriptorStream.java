package dev.gyre.linux;

import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Terminal;
import org.jspecify.annotations.Nullable;

/**
 * A stream that is no socket: a pipe, a terminal, a file.
 *
 * <p>Non-blocking mode belongs to the open file, so setting it on a standard stream or terminal
 * would break {@code System.out}, the shell and child processes. Those are left as they are, and
 * asked before each call whether it would wait.
 */
final class DescriptorStream extends LinuxStream {
  private static final CFunction READ = CFunction.returningLong("read");
  private static final CFunction WRITE = CFunction.returningLong("write");

  /** What a pipe with any room takes without waiting. */
  private static final int PIPE_BUF = 4096;

  private final boolean mayWait;
  private @Nullable TerminalControl terminal;

  DescriptorStream(Poller poller, Scratch scratch, int fd, Descriptors.Kind kind) {
    super(poller, scratch, fd, NO_FAMILY);
    blocking = kind == Descriptors.Kind.TERMINAL || kind == Descriptors.Kind.FILE;
    mayWait = blocking || isStandard();
    if (!mayWait) {
      Sockets.makeNonBlocking(fd);
    }
  }

  @Override
  public void shutdown() {
    throw new SystemException(ErrorCode.ENOTSOCK, "shutdown");
  }

  @Override
  public void carryDescriptors() {
    throw new SystemException(ErrorCode.ENOTSOCK, "sendmsg");
  }

  @Override
  public void setRawMode(boolean raw) {
    terminal().setRawMode(raw);
  }

  @Override
  public Terminal.Size windowSize() {
    return terminal().windowSize();
  }

  @Override
  public void close() {
    if (terminal != null) {
      terminal.close();
    }
    super.close();
  }

  @Override
  long readSome() {
    if (mayWait && !isReady(READABLE, 0)) {
      return Poller.EAGAIN;
    }
    return transfer(READ, scratch.receiveAddress, READ_BYTES);
  }

  @Override
  long writeSome(long address, int length, int descriptor) {
    if (blocking || !mayWait) {
      return transfer(WRITE, address, length);
    }
    long sent = 0;
    while (sent < length && isReady(WRITABLE, 0)) {
      long count = transfer(WRITE, address + sent, Math.min(length - sent, PIPE_BUF));
      if (count < 0) {
        return sent == 0 ? count : sent;
      }
      sent += count;
    }
    return sent;
  }

  private long transfer(CFunction function, long address, long length) {
    long count = function.call(poller.errno, fd, address, length, 0, 0, 0, 0);
    return count == Poller.EINTR ? Poller.EAGAIN : count;
  }

  private TerminalControl terminal() {
    if (terminal == null) {
      terminal = new TerminalControl(fd);
    }
    return terminal;
  }
}
