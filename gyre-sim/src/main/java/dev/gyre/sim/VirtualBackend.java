package dev.gyre.sim;

import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.Pool;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** A backend whose clock jumps to the next deadline instead of waiting for it. */
final class VirtualBackend implements Backend {
  private final VirtualPool pool = new VirtualPool();
  private final AtomicBoolean wakeRequested = new AtomicBoolean();
  private final long startEpochMillis = System.currentTimeMillis();
  private long nowNanos;

  void advance(Duration time) {
    nowNanos += time.toNanos();
  }

  @Override
  public String name() {
    return "sim";
  }

  @Override
  public long nowNanos() {
    return nowNanos;
  }

  @Override
  public long epochMillis() {
    return startEpochMillis + Duration.ofNanos(nowNanos).toMillis();
  }

  @Override
  public void poll(long timeoutMillis, Runnable woken) {
    boolean reported = pool.performAndReport();
    if (wakeRequested.getAndSet(false)) {
      woken.run();
    } else if (!reported) {
      if (timeoutMillis == FOREVER) {
        throw new IllegalStateException(
            "The simulated loop would wait for ever: a handle keeps it alive, but no timer or request is left");
      }
      advance(Duration.ofMillis(timeoutMillis));
    }
  }

  @Override
  public void wakeup() {
    wakeRequested.set(true);
  }

  @Override
  public Pool pool() {
    return pool;
  }

  @Override
  public void close() {}
}
