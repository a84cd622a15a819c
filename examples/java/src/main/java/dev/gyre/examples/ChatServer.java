package dev.gyre.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Framing;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Passes each client's lines to all of them: {@code ChatServer [PORT]}. One thread does everything,
 * so nothing needs a lock.
 */
public final class ChatServer {
  private static final Framing LINES = Framing.lines(4096);
  private static final int MOST_UNSENT_BYTES = 1 << 20;
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);

  private final EventLoop loop;
  private final Set<Guest> guests = new LinkedHashSet<>();
  private int arrivals;

  private ChatServer(EventLoop loop) {
    this.loop = loop;
  }

  public static void main(String[] args) {
    int port = args.length == 0 ? 0 : Integer.parseInt(args[0]);
    try (EventLoop loop = EventLoop.create()) {
      var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
      TcpServer server = TcpServer.listen(loop, address, new ChatServer(loop)::admit);
      System.out.println("Listening on port " + server.localAddress().getPort());
      loop.run();
    }
  }

  private void admit(TcpSocket socket) {
    Guest guest = new Guest(socket, "guest " + ++arrivals);
    socket.setHighWaterMark(MOST_UNSENT_BYTES);
    socket.onError(guest::fail);
    socket.setIdleTimeout(LONGEST_SILENCE, () -> guest.leave("fell silent"));
    socket.read(LINES, guest::say, () -> guest.leave("left"));
    guests.add(guest);
    announce(guest.name + " joined");
  }

  /** One slow reader must not hold up the room, so it is dropped rather than waited for. */
  private void announce(String line) {
    ByteBuffer bytes = UTF_8.encode(line + "\n");
    for (Guest guest : guests) {
      if (!guest.socket.write(bytes)) {
        loop.nextTick(() -> guest.leave("fell behind"));
      }
    }
  }

  private final class Guest {
    final TcpSocket socket;
    final String name;

    Guest(TcpSocket socket, String name) {
      this.socket = socket;
      this.name = name;
    }

    void say(ByteBuffer line) {
      announce(name + ": " + UTF_8.decode(line));
    }

    void fail(SystemException error) {
      leave(error.code() == ErrorCode.EMSGSIZE ? "sent too long a line" : "lost the connection");
    }

    void leave(String how) {
      if (guests.remove(this)) {
        socket.close();
        announce(name + " " + how);
      }
    }
  }
}
