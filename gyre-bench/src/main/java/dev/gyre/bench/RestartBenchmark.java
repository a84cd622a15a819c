package dev.gyre.bench;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import io.netty.util.HashedWheelTimer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Restarting one of a million idle time-outs, as a server does on each read. */
public class RestartBenchmark {
  private static final int TIMERS = 1_000_000;
  private static final int BATCH = 10_000;

  @State(Scope.Thread)
  public static class Cursor {
    private int index;

    int next() {
      index = (index + Workload.STRIDE) % TIMERS;
      return index;
    }
  }

  @State(Scope.Thread)
  public static class GyreTimers {
    private final EventLoop loop = EventLoop.create();
    final Timeout[] timers = new Timeout[TIMERS];

    public GyreTimers() {
      Arrays.setAll(timers, i -> loop.setTimeout(Duration.ofHours(1), () -> {}));
    }

    @TearDown
    public void close() {
      loop.close();
    }
  }

  @State(Scope.Thread)
  public static class NettyTimers {
    final io.netty.channel.EventLoop loop = NettyPeer.newLoop();
    final Future<?>[] timers = new Future<?>[TIMERS];

    public NettyTimers() {
      CompletableFuture.runAsync(() -> Arrays.setAll(timers, i -> start()), loop).join();
    }

    Future<?> start() {
      return loop.schedule(() -> {}, 1, HOURS);
    }

    @TearDown
    public void stop() throws InterruptedException {
      loop.shutdownGracefully(0, 0, HOURS).await();
    }
  }

  @State(Scope.Thread)
  public static class WheelTimers {
    private final HashedWheelTimer wheel = new HashedWheelTimer(1, MILLISECONDS, 1 << 16);
    final io.netty.util.Timeout[] timers = new io.netty.util.Timeout[TIMERS];

    public WheelTimers() {
      Arrays.setAll(timers, i -> start());
    }

    io.netty.util.Timeout start() {
      return wheel.newTimeout(timeout -> {}, 1, HOURS);
    }

    @TearDown
    public void stop() {
      wheel.stop();
    }
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void gyre(GyreTimers state, Cursor cursor) {
    for (int i = 0; i < BATCH; i++) {
      state.timers[cursor.next()].refresh();
    }
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void netty(NettyTimers state, Cursor cursor) throws Exception {
    Runnable batch =
        () -> {
          for (int i = 0; i < BATCH; i++) {
            int index = cursor.next();
            state.timers[index].cancel(false);
            state.timers[index] = state.start();
          }
        };
    state.loop.submit(batch).get();
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void wheel(WheelTimers state, Cursor cursor) {
    for (int i = 0; i < BATCH; i++) {
      int index = cursor.next();
      state.timers[index].cancel();
      state.timers[index] = state.start();
    }
  }
}
