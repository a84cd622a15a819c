package dev.gyre.loop.nio;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import java.io.File;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A listening socket on a selector. */
final class NioServer extends NioEndpoint<ServerSocketChannel> implements ServerEndpoint {
  private @Nullable Listener listener;
  private boolean allWaiting;
  private @Nullable File socketFile;

  NioServer(NioNetwork network, ServerSocketChannel channel) {
    super(network, channel);
  }

  void listen(SocketAddress address, int backlog, Set<BindOption> options) {
    SocketErrors.attempt(
        "listen", () -> prepareToBind(address, options).bind(toJdk(address), backlog));
    if (address instanceof UnixAddress unix) {
      socketFile = new File(unix.path());
    }
  }

  @Override
  public void startAccepting(Listener listener, boolean allWaiting) {
    this.listener = listener;
    this.allWaiting = allWaiting;
    want(SelectionKey.OP_ACCEPT, true);
  }

  @Override
  public void stopAccepting() {
    want(SelectionKey.OP_ACCEPT, false);
  }

  @Override
  public void close() {
    if (socketFile != null) {
      socketFile.delete();
    }
    super.close();
    network.releaseClosed(); // The port must be free on return.
  }

  @Override
  void ready(int operations) {
    Listener reports = requireNonNull(listener);
    for (boolean more = true; more && wants(SelectionKey.OP_ACCEPT); more = allWaiting) {
      if (!DescriptorReserve.allows(1)) {
        reports.acceptFailed(new SystemException(ErrorCode.EMFILE, "accept"));
        return;
      }
      SocketChannel accepted;
      try {
        accepted = channel.accept();
      } catch (IOException e) {
        reports.acceptFailed(SocketErrors.translate(e, "accept"));
        return;
      }
      if (accepted == null) {
        return;
      }
      reports.accepted(new NioStream(network, accepted));
    }
  }
}
