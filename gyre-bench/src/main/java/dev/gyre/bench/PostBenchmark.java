package dev.gyre.bench;

import dev.gyre.loop.AsyncHandle;
import dev.gyre.loop.EventLoop;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Tasks posted to a loop from another thread, timed until the last has run. */
public class PostBenchmark {
  private static final int TASKS = 100_000;

  @State(Scope.Thread)
  public static class GyreLoop {
    final EventLoop loop = EventLoop.create();
    private final AsyncHandle keepAlive = loop.onWake(() -> {});

    public GyreLoop() {
      new Thread(loop::run).start();
    }

    @TearDown
    public void stop() {
      loop.execute(keepAlive::close);
    }
  }

  @State(Scope.Thread)
  public static class NettyLoop {
    final io.netty.channel.EventLoop loop = NettyPeer.newLoop();

    @TearDown
    public void stop() throws InterruptedException {
      loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).await();
    }
  }

  @Benchmark
  @OperationsPerInvocation(TASKS)
  public void gyre(GyreLoop state) throws InterruptedException {
    post(state.loop);
  }

  @Benchmark
  @OperationsPerInvocation(TASKS)
  public void netty(NettyLoop state) throws InterruptedException {
    post(state.loop);
  }

  private static void post(Executor loop) throws InterruptedException {
    for (int i = 1; i < TASKS; i++) {
      loop.execute(() -> {});
    }
    CountDownLatch done = new CountDownLatch(1);
    loop.execute(done::countDown);
    done.await();
  }
}
