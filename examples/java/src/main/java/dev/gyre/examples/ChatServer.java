package dev.gyre.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.Timeout;
import java.io.ByteArrayOutputStream;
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
  private static final int LONGEST_LINE_BYTES = 4096;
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
    socket.onError(error -> guest.leave("lost the connection"));
    socket.read(guest::receive, () -> guest.leave("left"));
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
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Timeout silence;

    Guest(TcpSocket socket, String name) {
      this.socket = socket;
      this.name = name;
      silence = loop.setTimeout(LONGEST_SILENCE, () -> leave("fell silent"));
    }

    /** A read may end anywhere, even inside a character, so only whole lines are decoded. */
    void receive(ByteBuffer data) {
      silence.refresh();
      while (data.hasRemaining() && !socket.isClosing()) {
        byte next = data.get();
        if (next == '\n') {
          announce(name + ": " + line.toString(UTF_8).stripTrailing());
          line.reset();
        } else if (line.size() < LONGEST_LINE_BYTES) {
          line.write(next);
        } else {
          leave("sent too long a line");
        }
      }
    }

    void leave(String how) {
      if (guests.remove(this)) {
        silence.cancel();
        socket.close();
        announce(name + " " + how);
      }
    }
  }
}
