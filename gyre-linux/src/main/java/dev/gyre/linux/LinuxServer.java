package dev.gyre.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import java.net.SocketAddress;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A listening socket. */
final class LinuxServer extends LinuxEndpoint implements ServerEndpoint {
  private static final CFunction LISTEN = CFunction.returningInt("listen");
  private static final CFunction UNLINK = CFunction.returningInt("unlink");
  private static final long ECONNABORTED = -103;

  private @Nullable Listener listener;
  private boolean allWaiting;
  private @Nullable UnixAddress socketFile;

  LinuxServer(Poller poller, Scratch scratch, int fd, int family) {
    super(poller, scratch, fd, family);
  }

  void listen(SocketAddress address, int backlog, Set<BindOption> options) {
    CFunction.check(tryBind(address, options, "listen"), "listen");
    if (address instanceof UnixAddress unix && !unix.isAbstract()) {
      socketFile = unix;
    }
    listen(backlog);
  }

  void listen(int backlog) {
    LISTEN.callOrThrow(fd, backlog);
  }

  @Override
  public void startAccepting(Listener listener, boolean allWaiting) {
    this.listener = listener;
    this.allWaiting = allWaiting;
    want(READABLE, true);
  }

  @Override
  public void stopAccepting() {
    want(READABLE, false);
  }

  @Override
  public void close() {
    if (socketFile != null) { // First, or it could remove the file of a successor.
      scratch.zeroedStruct().put(0, socketFile.path().getBytes(UTF_8));
      UNLINK.call(scratch.structAddress);
    }
    super.close();
  }

  /** Returns a descriptor or a negated errno. */
  private long accept() {
    return DescriptorReserve.allows(1)
        ? Sockets.ACCEPT.callBriefly(poller.errno, fd, 0, 0, Sockets.NONBLOCK_CLOEXEC)
        : ErrorCode.EMFILE.errno();
  }

  @Override
  void ready(int events) {
    Listener reports = requireNonNull(listener);
    for (boolean more = true; more && wants(READABLE); more = allWaiting) {
      long accepted = accept();
      if (accepted == Poller.EAGAIN || accepted == ECONNABORTED) {
        return;
      } else if (accepted < 0) {
        reports.acceptFailed(CFunction.failure(accepted, "accept"));
        return;
      }
      reports.accepted(new SocketStream(poller, scratch, (int) accepted, family));
    }
  }
}
