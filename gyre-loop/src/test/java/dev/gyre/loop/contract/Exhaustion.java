package dev.gyre.loop.contract;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A program whose server runs out of descriptors, and later gets them back. */
final class Exhaustion {
  private static final int CLIENTS = 5;

  private static int accepted;
  private static int turns;

  private Exhaustion() {}

  public static void main(String[] args) throws IOException {
    EventLoop loop = EventLoop.builder().backend(args[0]).build();
    // Once with descriptors to spare, because loading a class takes one.
    serve(loop, /* exhaust= */ false);
    serve(loop, /* exhaust= */ true);
    loop.close();
  }

  private static void serve(EventLoop loop, boolean exhaust) throws IOException {
    List<ErrorCode> errors = new ArrayList<>();
    TcpServer server =
        TcpServer.listen(
            loop,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            socket -> {
              accepted++;
              socket.close();
            });
    server.onError(error -> errors.add(error.code()));
    try {
      TcpServer.listen(loop, server.localAddress(), TcpSocket::close);
    } catch (SystemException expected) {
      loop.setTimeout(Duration.ZERO, () -> {});
    }
    accepted = 0;
    for (int i = 0; i < CLIENTS; i++) {
      SocketChannel.open(server.localAddress()).close();
    }
    if (exhaust) {
      List<InputStream> hoard = hoard();
      for (turns = 0; errors.size() < 3; turns++) {
        loop.run(RunMode.ONCE);
      }
      for (InputStream file : hoard) {
        file.close();
      }
    }
    while (accepted < CLIENTS) {
      loop.run(RunMode.ONCE);
    }
    server.close();
    loop.run();
    if (exhaust) {
      errors.forEach(System.out::println);
      System.out.println("spun=" + (turns > 30) + " accepted=" + accepted);
    }
  }

  private static List<InputStream> hoard() {
    List<InputStream> files = new ArrayList<>();
    try {
      while (files.size() < 1_000) {
        files.add(new FileInputStream("/dev/null"));
      }
      throw new IllegalStateException("The limit on descriptors was not lowered");
    } catch (IOException exhausted) {
      return files;
    }
  }
}
