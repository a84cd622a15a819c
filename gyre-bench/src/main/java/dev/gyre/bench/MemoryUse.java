package dev.gyre.bench;

import com.sun.management.ThreadMXBean;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.PhaseHandle;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Prints the bytes allocated in a turn and in a read and write, and those a timer and a connection
 * hold.
 */
public final class MemoryUse {
  private static final int TURNS = 200_000;
  private static final int TIMERS = 1_000_000;
  private static final int CLIENTS = 2_000;

  private final EventLoop loop;
  private final TcpServer echoServer;
  private long echoes;
  private int endsOpened;

  private MemoryUse(EventLoop loop) {
    this.loop = loop;
    this.echoServer =
        TcpServer.listen(
            loop,
            Workload.ANY_LOOPBACK_PORT,
            socket -> {
              endsOpened++;
              echo(socket);
            });
  }

  public static void main(String[] args) {
    try (EventLoop loop = GyreWork.open(args[0])) {
      MemoryUse use = new MemoryUse(loop);
      System.out.println(use.allocatedInATurn());
      System.out.println(use.allocatedInAnEcho());
      System.out.println(use.heldByATimer());
      System.out.println(use.heldByAConnection());
    }
  }

  private void echo(TcpSocket socket) {
    socket.onError(error -> socket.close());
    socket.read(
        data -> {
          echoes++;
          socket.write(data);
        },
        socket::close);
  }

  private double allocatedInATurn() {
    PhaseHandle idle = loop.onIdle(() -> {});
    turnAndCountBytes();
    double bytes = turnAndCountBytes() / TURNS;
    idle.close();
    return bytes;
  }

  private double allocatedInAnEcho() {
    TcpSocket client = connect();
    client.write(ByteBuffer.allocate(100));
    turnAndCountBytes();
    echoes = 0;
    double bytes = turnAndCountBytes() / (double) echoes;
    client.close();
    return bytes;
  }

  private double turnAndCountBytes() {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < TURNS; i++) {
      loop.run(RunMode.ONCE);
    }
    return (double) (threads.getCurrentThreadAllocatedBytes() - before);
  }

  private double heldByATimer() {
    long before = liveHeap();
    for (int i = 0; i < TIMERS; i++) {
      loop.setTimeout(Duration.ofHours(1), () -> {});
    }
    return (liveHeap() - before) / (double) TIMERS;
  }

  private double heldByAConnection() {
    long before = liveHeap();
    for (int i = 0; i < CLIENTS; i++) {
      connect();
    }
    return (liveHeap() - before) / (2.0 * CLIENTS); // Both ends are on this loop.
  }

  private TcpSocket connect() {
    TcpSocket client = TcpSocket.create(loop);
    int awaited = endsOpened + 2;
    client.connect(
        echoServer.localAddress(),
        (error, none) -> {
          GyreWork.check(error);
          endsOpened++;
          echo(client);
        });
    while (endsOpened < awaited) {
      loop.run(RunMode.ONCE);
    }
    return client;
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  static double residentMegabytes(long pid) throws IOException {
    String status = Files.readString(Path.of("/proc", String.valueOf(pid), "status"));
    return Double.parseDouble(Commands.find("VmRSS: (\\d+)", status).group(1)) / 1024;
  }
}
