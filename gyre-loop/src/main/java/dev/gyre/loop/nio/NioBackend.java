package dev.gyre.loop.nio;

import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ThreadPool;
import dev.gyre.loop.spi.Waker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.file.FileSystems;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The portable backend, on a {@link Selector}. */
final class NioBackend implements Backend {
  static final String NAME = "nio";

  private final Selector selector = SocketErrors.attempt("epoll_create", Selector::open);
  private final Waker waker = new Waker();
  private final Runnable alarm = selector::wakeup;
  private final ThreadPool pool;
  private final FileBackend files = new NioFiles(FileSystems.getDefault());
  private @Nullable NioNetwork network;

  // Keys are collected first, because a callback may need to select again.
  private final ArrayDeque<SelectionKey> ready = new ArrayDeque<>();
  private final Consumer<SelectionKey> collect = ready::add;
  private int[] readyOperations = new int[64];

  NioBackend(int poolSize) {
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
    select(timeoutMillis);
    boolean wasWoken = waker.isRequested();
    for (int i = 0; !ready.isEmpty(); i++) {
      ((NioEndpoint<?>) ready.remove().attachment()).ready(readyOperations[i]);
    }
    if (wasWoken) {
      waker.report(pool, woken);
    }
  }

  private void select(long timeoutMillis) {
    ready.clear(); // What a throw left unreported is still ready.
    try {
      if (timeoutMillis == 0) {
        selector.selectNow(collect);
      } else {
        sleep(timeoutMillis);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (readyOperations.length < ready.size()) {
      readyOperations = new int[2 * ready.size()];
    }
    for (int i = 0; i < ready.size(); i++) {
      SelectionKey key = ready.remove();
      readyOperations[i] = key.readyOps();
      ready.add(key);
    }
  }

  private void sleep(long timeoutMillis) throws IOException {
    try {
      if (waker.beginSleep(alarm)) {
        selector.select(collect, timeoutMillis == FOREVER ? 0 : timeoutMillis);
      } else {
        selector.selectNow(collect);
      }
    } finally {
      waker.endSleep();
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
    return new NioProcesses();
  }

  @Override
  public Network network() {
    if (network == null) {
      network = new NioNetwork(selector, pool::report);
    }
    return network;
  }

  @Override
  public void runEnded() {
    if (network != null) {
      network.releaseClosed();
    }
  }

  @Override
  public void close() {
    pool.close();
    files.close();
    try {
      selector.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
