package dev.gyre.node.binding.inspector.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.http.parser.MalformedMessage;
import dev.gyre.loop.http.parser.MessageParser;
import dev.gyre.loop.http.parser.MessageParser.Event;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** One socket: a request for a page, or one that makes it a WebSocket. */
final class Connection implements InspectorServer.Client, Frames.Receiver {
  private static final int LONGEST_HEAD = 16 << 10;

  private enum State {
    REQUEST,
    WEB_SOCKET,
    ENDED
  }

  private final EventLoop loop;
  private final TcpSocket socket;
  private final Pages pages;
  private final InspectorServer.Listener listener;
  private final MessageParser parser =
      new MessageParser(/* request= */ true, /* lenient= */ false, LONGEST_HEAD);
  private final Frames frames = new Frames(this);
  private State state = State.REQUEST;

  Connection(EventLoop loop, TcpSocket socket, Pages pages, InspectorServer.Listener listener) {
    this.loop = loop;
    this.socket = socket;
    this.pages = pages;
    this.listener = listener;
  }

  void start() {
    socket.onError(reset -> end());
    socket.setNoDelay(true);
    socket.read(this::take, this::end);
  }

  private void take(ByteBuffer bytes) {
    try {
      while (state == State.REQUEST && bytes.hasRemaining()) {
        if (parser.next(bytes) == Event.HEAD) {
          answer(parser.head());
        }
      }
    } catch (MalformedMessage malformed) {
      refuse(malformed.reason);
    } catch (IOException unreadable) {
      respond("500 Internal Server Error", "text/plain", unreadable.toString());
    }
    while (state == State.WEB_SOCKET && bytes.hasRemaining()) {
      frames.read(bytes);
    }
  }

  private void answer(MessageParser.Head head) throws IOException {
    List<String> hosts = values(head, "Host");
    List<String> keys = values(head, "Sec-WebSocket-Key");
    if (hosts.size() != 1 || !Pages.isTrusted(hosts.get(0))) {
      refuse("The Host header must be localhost or an IP address");
    } else if (!MessageParser.METHODS.get(head.code()).equals("GET")) {
      refuse("Only GET is served");
    } else if (!head.upgrade()) {
      String page = pages.at(head.text(), hosts.get(0));
      if (page == null) {
        respond("404 Not Found", "text/plain", "The targets are listed at /json");
      } else {
        respond("200 OK", "application/json", page);
      }
    } else if (keys.size() != 1 || !head.text().equals("/" + pages.id())) {
      refuse("A WebSocket needs a key, and the path that /json gives");
    } else {
      write(
          "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
              + ("Sec-WebSocket-Accept: " + Frames.acceptance(keys.get(0)) + "\r\n\r\n"));
      state = State.WEB_SOCKET;
      listener.attached(this);
    }
  }

  private static List<String> values(MessageParser.Head head, String name) {
    List<String> fields = head.fields();
    return IntStream.range(0, fields.size() / 2)
        .filter(i -> fields.get(2 * i).equalsIgnoreCase(name))
        .mapToObj(i -> fields.get(2 * i + 1))
        .toList();
  }

  private void refuse(String reason) {
    respond("400 Bad Request", "text/plain", reason);
  }

  private void respond(String status, String type, String body) {
    write(
        ("HTTP/1.1 " + status + "\r\nContent-Type: " + type + "; charset=UTF-8\r\n")
            + ("Content-Length: " + body.getBytes(UTF_8).length + "\r\n")
            + ("Cache-Control: no-cache\r\nConnection: close\r\n\r\n" + body));
    end();
  }

  private void write(String text) {
    socket.write(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  @Override
  public void send(String message) {
    ByteBuffer frame = Frames.text(message);
    InspectorServer.post(loop, () -> reply(frame));
  }

  @Override
  public void message(String text) {
    listener.received(this, text);
  }

  @Override
  public void reply(ByteBuffer frame) {
    if (state == State.WEB_SOCKET) {
      socket.write(frame);
    }
  }

  @Override
  public void end() {
    if (state == State.WEB_SOCKET) {
      listener.detached(this);
    }
    state = State.ENDED;
    socket.end();
  }
}
