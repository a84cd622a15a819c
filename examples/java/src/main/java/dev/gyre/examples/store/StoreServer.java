package dev.gyre.examples.store;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Serves one replica: {@code StoreServer LOG-FILE NUMBER PORT...}, where NUMBER says which of the
 * ports on the loopback is this one's, counting from 0.
 *
 * <p>A client sends {@code SET key value} or {@code GET key}, and gets {@code OK}, {@code VALUE
 * value} or {@code NONE}. After {@code RETRY} it should ask another replica. The replicas trust
 * whoever connects, and never shorten their logs.
 */
public final class StoreServer {
  private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(1);
  private static final int LONGEST_WORD = 500;

  final Replica replica;

  /** The same code runs on a real loop and on a simulated one. */
  StoreServer(
      EventLoop loop,
      Path file,
      int self,
      List<InetSocketAddress> members,
      Flaw flaw,
      Runnable onListening) {
    DurableState state = new DurableState(new WriteAheadLog(loop, flaw));
    List<Peer> peers =
        members.stream().map(address -> new Peer(loop, address, reply -> {})).toList();
    replica = new Replica(loop, self, peers, state, flaw);
    state.load(
        file,
        () -> {
          TcpServer.listen(loop, members.get(self), this::serve);
          replica.awaitLeader();
          onListening.run();
        });
  }

  public static void main(String[] args) {
    if (args.length < 3) {
      System.err.println("Usage: StoreServer LOG-FILE NUMBER PORT...");
      System.exit(2);
    }
    int self = Integer.parseInt(args[1]);
    List<InetSocketAddress> members =
        Stream.of(args)
            .skip(2)
            .map(
                port ->
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port)))
            .toList();
    String greeting = "Listening on port " + members.get(self).getPort();
    try (EventLoop loop = EventLoop.create()) {
      new StoreServer(
          loop, Path.of(args[0]), self, members, Flaw.NONE, () -> System.out.println(greeting));
      loop.run();
    }
  }

  private void serve(TcpSocket socket) {
    socket.setNoDelay(true);
    socket.onError(error -> socket.close());
    socket.onDrain(socket::resume);
    socket.setIdleTimeout(IDLE_TIMEOUT, socket::close);
    socket.read(Peer.LINES, line -> obey(new Words(Peer.text(line)), socket), socket::end);
  }

  private void obey(Words line, TcpSocket socket) {
    try {
      String verb = line.next();
      switch (verb) {
        case "SET" -> {
          String key = key(line);
          commit(socket, key, last(line), () -> "OK");
        }
        case "GET" -> {
          // It goes through the log too, since this replica may have been deposed without knowing.
          String key = key(line);
          commit(
              socket,
              DurableState.Entry.NO_KEY,
              "",
              () -> replica.peek(key) == null ? "NONE" : "VALUE " + replica.peek(key));
        }
        case "ASK", "VOTE", "APPEND", "HAVE", "LACK" -> replica.receive(verb, line);
        default -> throw new IllegalArgumentException("the commands are SET and GET");
      }
    } catch (IllegalArgumentException malformed) {
      socket.write(Peer.frame("ERROR " + malformed.getMessage()));
      socket.pause();
      socket.end();
    }
  }

  /** A connection has one request under way at a time, which keeps its replies in order. */
  private void commit(TcpSocket socket, String key, String value, Supplier<String> reply) {
    socket.pause();
    replica.propose(
        key,
        value,
        isCommitted -> {
          if (!socket.isClosing()
              && socket.write(Peer.frame(isCommitted ? reply.get() : "RETRY"))) {
            socket.resume();
          }
        });
  }

  private static String key(Words line) {
    String key = word(line);
    if (key.equals(DurableState.Entry.NO_KEY)) {
      throw new IllegalArgumentException("the key " + key + " is reserved");
    }
    return key;
  }

  private static String last(Words line) {
    String word = word(line);
    if (line.hasNext()) {
      throw new IllegalArgumentException("a value is one word");
    }
    return word;
  }

  private static String word(Words line) {
    String word = line.next();
    if (word.isEmpty() || word.length() > LONGEST_WORD || word.contains("\r")) {
      throw new IllegalArgumentException(
          "a key or value has from 1 to " + LONGEST_WORD + " bytes, and no line break");
    }
    return word;
  }
}
