package dev.gyre.loop.nio;

import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.ThreadPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicBoolean;

/** The portable backend, on a {@link Selector}. */
final class NioBackend implements Backend {
  static final String NAME = "nio";

  private final Selector selector;
  private final ThreadPool pool;
  private final AtomicBoolean wakeRequested = new AtomicBoolean();

  NioBackend(int poolSize) {
    try {
      selector = Selector.open();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    pool = new ThreadPool(poolSize, this::wakeup);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public long nowNanos() {
    return System.nanoTime();
  }

  @Override
  public void poll(long timeoutMillis, Runnable woken) {
    try {
      if (timeoutMillis == 0 || wakeRequested.get()) {
        selector.selectNow();
      } else {
        selector.select(timeoutMillis == FOREVER ? 0 : timeoutMillis);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (wakeRequested.getAndSet(false)) {
      pool.reportFinished();
      woken.run();
    }
  }

  @Override
  public void wakeup() {
    wakeRequested.set(true);
    selector.wakeup();
  }

  @Override
  public Pool pool() {
    return pool;
  }

  @Override
  public void close() {
    pool.close();
    try {
      selector.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
