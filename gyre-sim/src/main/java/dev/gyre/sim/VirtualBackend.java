package dev.gyre.sim;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.nio.NioFiles;
import dev.gyre.loop.nio.NioProcesses;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.ProcessBackend;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.FileSystems;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A backend whose clock jumps to the next deadline instead of waiting for it. */
final class VirtualBackend implements Backend {
  private final VirtualPool pool = new VirtualPool();
  private final FileBackend files = new NioFiles(FileSystems.getDefault());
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
  public FileBackend files() {
    return files;
  }

  @Override
  public ProcessBackend processes() {
    return new NioProcesses();
  }

  @Override
  public Network network() {
    throw new SystemException(ErrorCode.ENOTSUP, "socket (a simulated loop has no network)");
  }

  @Override
  public List<InetAddress> lookup(String host) throws UnknownHostException {
    throw new UnknownHostException(host + ": a simulated loop has no network");
  }

  @Override
  public String reverseLookup(InetAddress address) {
    return address.getHostAddress();
  }

  @Override
  public void close() {
    files.close();
  }
}
