package dev.gyre.bench;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One turn of the loop, as a chain of immediates. */
@State(Scope.Thread)
public class TurnBenchmark {
  private static final int TURNS = 10_000;

  @Param({"epoll", "io_uring"})
  public String backend = "";

  @SuppressWarnings("NullAway.Init") // JMH calls open() first.
  private EventLoop loop;

  private final Runnable step = this::step;
  private int left;

  @Setup
  public void open() {
    loop = GyreWork.open(backend);
    // As on libuv, there is a descriptor to poll for.
    TcpServer.listen(loop, Workload.ANY_LOOPBACK_PORT, TcpSocket::close).unref();
  }

  @TearDown
  public void close() {
    loop.close();
  }

  @Benchmark
  @OperationsPerInvocation(TURNS)
  public void turn() {
    left = TURNS;
    loop.setImmediate(step);
    loop.run();
  }

  private void step() {
    if (--left > 0) {
      loop.setImmediate(step);
    }
  }
}
