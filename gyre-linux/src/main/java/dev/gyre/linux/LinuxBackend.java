package dev.gyre.linux;

import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ThreadPool;
import dev.gyre.loop.spi.Waker;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The Linux backends, which differ only in their {@link Poller}. Until it has a descriptor to
 * watch, the epoll one just parks, so a program of timers links no native call.
 */
final class LinuxBackend implements Backend {
  static final String EPOLL = "epoll";
  static final String IO_URING = "io_uring";

  private final String name;
  private final Waker waker = new Waker();
  private final ThreadPool pool;
  private final FileBackend files = new LinuxFiles();
  private final Runnable unpark = this::unpark;
  private volatile @Nullable Thread parked;
  private @Nullable Poller poller;
  private @Nullable LinuxNetwork network;

  LinuxBackend(String name, @Nullable Poller poller, int poolSize) {
    this.name = name;
    this.poller = poller;
    this.pool = new ThreadPool(poolSize, waker::wake);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long nowNanos() {
    return System.nanoTime();
  }

  @Override
  public void poll(long timeoutMillis, Runnable woken) {
    Poller descriptors = poller;
    if (timeoutMillis != 0) {
      sleep(descriptors, timeoutMillis);
    } else if (descriptors != null) {
      descriptors.collect(0);
    }
    boolean wasWoken = waker.isRequested();
    if (descriptors != null) {
      descriptors.report();
    }
    if (wasWoken) {
      waker.report(pool, woken);
    }
  }

  private void sleep(@Nullable Poller descriptors, long timeoutMillis) {
    parked = Thread.currentThread();
    try {
      if (descriptors != null) {
        descriptors.collect(waker.beginSleep(descriptors.alarm) ? timeoutMillis : 0);
      } else if (waker.beginSleep(unpark)) {
        park(timeoutMillis);
      }
    } finally {
      waker.endSleep();
    }
  }

  private void unpark() {
    LockSupport.unpark(parked);
  }

  /** A permit left by an earlier wake-up must not end this wait, or it would add a turn. */
  private void park(long timeoutMillis) {
    long start = System.nanoTime();
    long nanos =
        timeoutMillis == FOREVER ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    for (long left = nanos;
        left > 0 && !waker.isRequested() && !Thread.currentThread().isInterrupted();
        left = nanos - (System.nanoTime() - start)) {
      LockSupport.parkNanos(this, left);
    }
  }

  @Override
  public void wakeup() {
    waker.wake();
  }

  @Override
  public Pool pool() {
    return pool;
  }

  @Override
  public FileBackend files() {
    return files;
  }

  @Override
  public ProcessBackend processes() {
    return new LinuxProcesses();
  }

  @Override
  public Network network() {
    if (network == null) {
      network = new LinuxNetwork(this::poller);
    }
    return network;
  }

  private Poller poller() {
    if (poller == null) {
      poller = new Epoll();
    }
    return poller;
  }

  @Override
  public void close() {
    pool.close();
    files.close();
    if (poller != null) {
      poller.close();
      poller = null;
    }
  }
}
