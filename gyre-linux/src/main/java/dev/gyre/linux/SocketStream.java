package dev.gyre.linux;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** A TCP or Unix connection. Each call asks not to wait, whatever the descriptor's own mode. */
final class SocketStream extends LinuxStream {
  private static final CFunction SEND = CFunction.returningLong("send");
  private static final CFunction SHUTDOWN = CFunction.returningInt("shutdown");
  private static final int SHUT_WR = 1;
  private static final long EINPROGRESS = -115;

  private boolean connecting;
  private @Nullable PassedDescriptors passed;

  SocketStream(Poller poller, Scratch scratch, int fd, int family) {
    super(poller, scratch, fd, family);
  }

  @Override
  public void connect(SocketAddress address) {
    if (shared) {
      Sockets.makeNonBlocking(fd);
    }
    long result = Sockets.CONNECT.call(fd, scratch.structAddress, putAddress(address, "connect"));
    if (result != EINPROGRESS) {
      CFunction.check(result, "connect");
    }
    connecting = true;
    want(WRITABLE, true);
  }

  @Override
  public void shutdown() {
    SHUTDOWN.callOrThrow(fd, SHUT_WR);
  }

  @Override
  public void carryDescriptors() {
    if (family != Sockets.AF_UNIX) {
      throw new SystemException(ErrorCode.EINVAL, "sendmsg");
    }
    if (passed == null) {
      passed = new PassedDescriptors(scratch, fd);
    }
  }

  @Override
  public int takeDescriptor() {
    return passed == null ? -1 : passed.take();
  }

  @Override
  public void close() {
    if (passed != null) {
      passed.closeUntaken();
    }
    super.close();
  }

  @Override
  void ready(int events) {
    if (!connecting) {
      super.ready(events);
    } else if (wants(events & WRITABLE)) {
      connecting = false;
      want(WRITABLE, false);
      int errno = Sockets.option(scratch, fd, Sockets.SOL_SOCKET, Sockets.SO_ERROR);
      reports().connected(errno == 0 ? null : CFunction.failure(errno, "connect"));
    }
  }

  @Override
  long readSome() {
    return passed == null
        ? Sockets.RECV.callBriefly(
            poller.errno, fd, scratch.receiveAddress, READ_BYTES, Sockets.MSG_DONTWAIT)
        : passed.receive();
  }

  @Override
  long writeSome(long address, int length, int descriptor) {
    int flags = Sockets.MSG_DONTWAIT | Sockets.MSG_NOSIGNAL;
    return descriptor < 0
        ? SEND.callBriefly(poller.errno, fd, address, length, flags)
        : requireNonNull(passed).send(address, length, descriptor, flags);
  }
}
