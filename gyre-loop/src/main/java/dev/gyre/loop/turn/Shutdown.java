package dev.gyre.loop.turn;

import dev.gyre.loop.Request;
import dev.gyre.loop.spi.Pool;
import dev.gyre.loop.spi.Work;
import dev.gyre.loop.timers.Clock;
import java.time.Duration;
import java.util.List;

/** Finishes a loop's handles and requests, before its backend is closed. */
final class Shutdown {
  /** A callback may answer a cancellation with another request, but not for ever. */
  private static final int MOST_ROUNDS = 64;

  private final Loop loop;
  private final long patienceNanos;
  private final long startNanos = System.nanoTime();

  Shutdown(Loop loop, Duration patience) {
    this.loop = loop;
    this.patienceNanos = Clock.toMillis(patience) * Clock.NANOS_PER_MILLI;
  }

  /** Returns what is still running on the pool. */
  List<String> run() {
    Pool pool = loop.backend.pool();
    List<Work> running = List.of();
    loop.handles.closeAll();
    for (int round = 0; round < MOST_ROUNDS && loop.hasRequests() && running.isEmpty(); round++) {
      for (Work work : pool.waiting()) {
        if (work instanceof Request request) {
          request.cancel();
        }
      }
      running = pool.awaitRunning(patienceNanos - (System.nanoTime() - startNanos));
      loop.backend.wakeup();
      loop.backend.poll(0, () -> {});
      loop.handles.closeAll();
    }
    return pool.awaitRunning(0).stream().map(Work::describe).toList();
  }
}
