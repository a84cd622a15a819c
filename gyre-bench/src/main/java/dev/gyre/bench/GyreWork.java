package dev.gyre.bench;

import dev.gyre.loop.AsyncFiles;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gyre's side of the longer benchmarks: {@code GyreWork WORK BACKEND COUNT}. */
public final class GyreWork {
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final int STATS_IN_FLIGHT = 64;

  private final EventLoop loop;
  private final int count;
  private int left;

  private GyreWork(EventLoop loop, int count) {
    this.loop = loop;
    this.count = count;
  }

  public static void main(String[] args) throws InterruptedException {
    int count = Integer.parseInt(args[2]);
    try (EventLoop loop = open(args[1])) {
      GyreWork work = new GyreWork(loop, count);
      switch (args[0]) {
        case "timers" -> Workload.printCost(Workload::cpuNanos, count, 3, work::fireTimers);
        case "stat" -> Workload.printCost(Workload::cpuNanos, count, 5, work::statFiles);
        case "transfer" -> Workload.printCost(System::nanoTime, count, 1, work::transfer);
        case "serve" -> work.serve();
        default -> throw new IllegalArgumentException("No such work: " + args[0]);
      }
    }
  }

  /** Fails rather than measure one backend under another's name. */
  static EventLoop open(String backend) {
    EventLoop loop = EventLoop.builder().backend(backend).build();
    if (!loop.backendName().equals(backend)) {
      throw new IllegalStateException("This kernel refuses " + backend);
    }
    return loop;
  }

  static void check(@Nullable SystemException error) {
    if (error != null) {
      throw error;
    }
  }

  private void fireTimers() {
    Runnable fired = () -> left--;
    for (int i = 0; i < count; i++) {
      loop.setTimeout(Duration.ofMillis(Workload.delayMillis(i)), fired);
    }
    loop.run();
  }

  private void statFiles() {
    left = count;
    for (int i = 0; i < STATS_IN_FLIGHT; i++) {
      statNext(AsyncFiles.of(loop));
    }
    loop.run();
  }

  private void statNext(AsyncFiles files) {
    if (left-- > 0) {
      files.stat(
          "/etc/passwd",
          (error, stats) -> {
            check(error);
            statNext(files);
          });
    }
  }

  private void transfer() {
    left = count;
    TcpServer server =
        TcpServer.listen(
            loop, Workload.ANY_LOOPBACK_PORT, socket -> socket.read(data -> {}, socket::close));
    TcpSocket client = TcpSocket.create(loop);
    ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK_BYTES);
    client.connect(server.localAddress(), (error, none) -> sendNext(error, client, chunk));
    server.unref();
    loop.run();
    server.close();
  }

  private void sendNext(@Nullable SystemException failure, TcpSocket client, ByteBuffer chunk) {
    check(failure);
    if (left-- > 0) {
      client.write(chunk.clear(), (error, none) -> sendNext(error, client, chunk));
    } else {
      client.close();
    }
  }

  private void serve() {
    ByteBuffer reply = Workload.reply();
    TcpServer server =
        TcpServer.listen(
            loop,
            Workload.ANY_LOOPBACK_PORT,
            4096,
            Set.of(),
            socket -> {
              socket.setNoDelay(true);
              socket.onError(error -> socket.close());
              socket.read(request -> socket.write(reply.clear()), socket::close);
            });
    System.out.println(server.localAddress().getPort());
    loop.run();
  }
}
