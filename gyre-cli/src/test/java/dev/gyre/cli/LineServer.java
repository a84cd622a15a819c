package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicInteger;

/** A real service on this machine, which answers each line with a line. */
final class LineServer implements AutoCloseable {
  interface Answers {
    /** Null for no answer. */
    String to(String line) throws InterruptedException;
  }

  final AtomicInteger accepted = new AtomicInteger();
  final AtomicInteger mostAtOnce = new AtomicInteger();
  private final AtomicInteger open = new AtomicInteger();
  private final ServerSocketChannel server;
  private final SocketAddress address;
  private final Answers answers;

  LineServer(Answers answers) throws IOException {
    this(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), answers);
  }

  LineServer(SocketAddress asked, Answers answers) throws IOException {
    this.answers = answers;
    server =
        ServerSocketChannel.open(
                asked instanceof UnixDomainSocketAddress
                    ? StandardProtocolFamily.UNIX
                    : StandardProtocolFamily.INET)
            .bind(asked);
    address = server.getLocalAddress();
    Thread.startVirtualThread(this::accept);
  }

  int port() {
    return ((InetSocketAddress) address).getPort();
  }

  private void accept() {
    try {
      while (true) {
        SocketChannel client = server.accept();
        accepted.incrementAndGet();
        mostAtOnce.accumulateAndGet(open.incrementAndGet(), Math::max);
        Thread.startVirtualThread(() -> serve(client));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(SocketChannel client) {
    try (client) {
      BufferedReader lines = new BufferedReader(Channels.newReader(client, UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String answer = answers.to(line);
        if (answer != null) {
          client.write(UTF_8.encode(answer + "\n"));
        }
      }
      open.decrementAndGet();
    } catch (IOException | InterruptedException gone) {
      open.decrementAndGet();
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
