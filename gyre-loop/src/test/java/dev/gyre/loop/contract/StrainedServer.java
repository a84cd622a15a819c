package dev.gyre.loop.contract;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The echo server of {@link FaultContract}, which has a process to itself because the limit on
 * descriptors is the whole JVM's.
 *
 * <p>Arguments: the backend, how many connections use up its descriptors, and how many will come in
 * all.
 */
final class StrainedServer {
  static final byte GREETING = '>';

  /** A message that starts with this makes the server's callback throw. */
  static final byte POISON = '!';

  private final EventLoop loop;
  private final int capacity;
  private final int expected;
  private final List<InputStream> hoard = new ArrayList<>();
  private TcpServer server;
  private int accepted;
  private int refusals;
  private int thrown;
  private long mostQueued;
  private int turnsSinceAccept;

  private StrainedServer(EventLoop loop, int capacity, int expected) {
    this.loop = loop;
    this.capacity = capacity;
    this.expected = expected;
  }

  public static void main(String[] args) throws Exception {
    loadClasses();
    SocketChannel.open().close(); // The JDK keeps a socket from its first use.
    Set<String> descriptors = LoopFixture.descriptors();
    try (EventLoop loop = EventLoop.builder().backend(args[0]).build()) {
      new StrainedServer(loop, Integer.parseInt(args[1]), Integer.parseInt(args[2])).run();
    }
    System.out.println(
        "leaked descriptors: " + !descriptors.containsAll(LoopFixture.descriptors()));
    System.out.println(
        "leaked threads: "
            + Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().startsWith("gyre-")));
  }

  private void run() throws IOException {
    server =
        TcpServer.listen(
            loop, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), this::serve);
    server.onError(this::refused);
    loop.onUncaughtError(
        error -> {
          if (!(error instanceof ArithmeticException)) {
            throw new AssertionError(error);
          }
          thrown++;
        });
    loop.onCheck(() -> turnsSinceAccept++).unref();
    loop.setTimeout(Duration.ofMinutes(2), () -> System.exit(1)).unref();
    System.out.println(server.localAddress().getPort());
    loop.run();
    for (InputStream file : hoard) {
      file.close();
    }
    System.out.println("thrown: " + thrown);
    System.out.println("queued past its mark: " + (mostQueued > 128 << 10));
  }

  private void serve(TcpSocket socket) {
    turnsSinceAccept = 0;
    if (++accepted == capacity) {
      useUpDescriptors();
    } else if (accepted == expected) {
      server.close();
    }
    boolean[] isFirst = {true};
    socket.write(ByteBuffer.wrap(new byte[] {GREETING}));
    socket.onError(error -> socket.close());
    socket.onDrain(socket::resume);
    socket.read(
        data -> {
          boolean poisoned = isFirst[0] && data.get(data.position()) == POISON;
          isFirst[0] = false;
          if (!socket.write(data)) {
            socket.pause();
          }
          mostQueued = Math.max(mostQueued, socket.queuedBytes());
          if (poisoned) {
            throw new ArithmeticException();
          }
        },
        socket::end);
  }

  /** Between the first refusal and the third, every socket is silent or blocked. */
  private void refused(SystemException error) {
    if (++refusals == 3) {
      System.out.println(error.code() + ", spun: " + (turnsSinceAccept > 200));
    }
  }

  private void useUpDescriptors() {
    try {
      while (hoard.size() < 1_000) {
        hoard.add(new FileInputStream("/dev/null"));
      }
    } catch (IOException exhausted) {
      return;
    }
    throw new IllegalStateException("The limit on descriptors was not lowered");
  }

  /** Loading a class from a folder, unlike from a jar, takes a descriptor. */
  private static void loadClasses() throws Exception {
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path root = Path.of(entry);
      for (String module : List.of("dev/gyre/loop", "dev/gyre/linux")) {
        if (Files.isDirectory(root.resolve(module))) {
          try (Stream<Path> files = Files.walk(root.resolve(module))) {
            for (String file : files.map(path -> root.relativize(path).toString()).toList()) {
              if (file.endsWith(".class")) {
                Class.forName(
                    file.replace(".class", "").replace('/', '.'),
                    false,
                    ClassLoader.getSystemClassLoader());
              }
            }
          }
        }
      }
    }
  }
}
