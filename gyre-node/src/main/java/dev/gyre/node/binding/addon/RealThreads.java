package dev.gyre.node.binding.addon;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.gyre.engine.Addons;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Lets an add-on's own threads into a simulated run. While a thread-safe function keeps the loop
 * alive, a request on the pool waits in real time for the next call. So calls come one at a time,
 * at moments that the simulation chooses, and its clock does not leap past a thread that is
 * working.
 */
final class RealThreads {
  /** A thread that is silent for this long may be waiting for the program, which gets as long. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** Work that is ready goes first, since a thread may be waiting for it. */
  private static final Duration PAUSE = Duration.ofMillis(1);

  private final EventLoop loop;
  private final Thread loopThread = Thread.currentThread();
  private final BlockingQueue<LoopChannel> arrivals = new LinkedBlockingQueue<>();
  private final Set<LoopChannel> awaited = new HashSet<>();
  private @Nullable Timeout pause;
  private boolean isListening;

  RealThreads(EventLoop loop) {
    this.loop = loop;
  }

  Addons.Channel follow(LoopChannel channel) {
    Followed followed = new Followed(channel);
    followed.setKeepsAlive(true);
    return followed;
  }

  /** A call to any function ends the wait, since the awaited one may depend on its answer. */
  private synchronized void arrive(LoopChannel channel) {
    if (Thread.currentThread().equals(loopThread) || awaited.isEmpty()) {
      channel.send();
    } else {
      arrivals.add(channel);
    }
  }

  private synchronized void setAwaited(LoopChannel channel, boolean isAwaited) {
    if (isAwaited ? awaited.add(channel) : awaited.remove(channel)) {
      listenAfter(PAUSE);
    }
    while (awaited.isEmpty() && !arrivals.isEmpty()) {
      arrivals.remove().send();
    }
  }

  private void listenAfter(Duration delay) {
    if (pause != null) {
      pause.cancel();
    }
    pause = isListening || awaited.isEmpty() ? null : loop.setTimeout(delay, this::listen);
  }

  private void listen() {
    isListening = true;
    loop.queueWork(
        () -> arrivals.poll(PATIENCE.toMillis(), MILLISECONDS),
        (interruption, arrived) -> {
          isListening = false;
          if (arrived != null) {
            arrived.send();
          }
          listenAfter(arrived == null ? PATIENCE : PAUSE);
        });
  }

  private final class Followed implements Addons.Channel {
    private final LoopChannel channel;

    Followed(LoopChannel channel) {
      this.channel = channel;
    }

    @Override
    public void send() {
      arrive(channel);
    }

    @Override
    public void setKeepsAlive(boolean keepsAlive) {
      channel.setKeepsAlive(keepsAlive);
      setAwaited(channel, keepsAlive);
    }

    @Override
    public void close() {
      setKeepsAlive(false);
      channel.close();
    }
  }
}
