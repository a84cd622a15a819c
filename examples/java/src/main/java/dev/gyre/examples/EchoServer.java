package dev.gyre.examples;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SignalHandle;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * Sends back whatever it is sent: {@code EchoServer [PORT]}. On SIGTERM it stops listening, and
 * ends when its clients have left.
 */
public final class EchoServer {
  private EchoServer() {}

  public static void main(String[] args) {
    int port = args.length == 0 ? 0 : Integer.parseInt(args[0]);
    try (EventLoop loop = EventLoop.create()) {
      var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
      TcpServer server = TcpServer.listen(loop, address, EchoServer::echo);
      SignalHandle.watch(loop, Signal.SIGTERM, server::close).unref();
      System.out.println("Listening on port " + server.localAddress().getPort());
      loop.run();
    }
  }

  /** A client that does not read is not read from, so it cannot fill the server's memory. */
  private static void echo(TcpSocket socket) {
    socket.onError(error -> socket.close());
    socket.onDrain(socket::resume);
    socket.read(
        data -> {
          if (!socket.write(data)) {
            socket.pause();
          }
        },
        socket::end);
  }
}
