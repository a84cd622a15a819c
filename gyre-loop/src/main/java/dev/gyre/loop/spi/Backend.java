package dev.gyre.loop.spi;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Everything the loop needs from the world. All chance comes through here: the clock, when pool
 * work happens, and what sockets do.
 *
 * <p>A backend reports results and never runs user code or keeps timers. Reports are made only from
 * inside {@link #poll}. A report may throw, when a callback's error ends the run; what has not been
 * reported by then must still be reported by a later poll. Only {@link #wakeup} may be called from
 * another thread.
 */
public interface Backend extends AutoCloseable {
  /** The time-out that lets {@link #poll} wait without limit. */
  long FOREVER = -1;

  /** The name that selects this backend, such as {@code "epoll"}. */
  String name();

  /** Reads a monotonic clock. */
  long nowNanos();

  /**
   * Reads the clock for an observer. Unlike {@link #nowNanos}, this never affects a simulated run.
   */
  default long peekNanos() {
    return nowNanos();
  }

  default boolean hasSimulatedClock() {
    return false;
  }

  /** Null unless the backend is simulated. */
  default @Nullable SimulatedThread simulatedThread() {
    return null;
  }

  /** Whether to spend time on catching misuse that a kernel punishes only now and then. */
  default boolean checksMisuse() {
    return false;
  }

  /** Reads the wall clock. */
  default long epochMillis() {
    return System.currentTimeMillis();
  }

  /** The program's source of random numbers. */
  default RandomGenerator random() {
    return new SecureRandom();
  }

  /**
   * Waits for at most {@code timeoutMillis} until something has happened, and reports what was
   * ready at that moment. After a {@link #wakeup}, it reports finished pool work and then runs
   * {@code woken}.
   */
  void poll(long timeoutMillis, Runnable woken);

  /** Ends the current or next wait in {@link #poll}. Safe from any thread, even after closing. */
  void wakeup();

  Pool pool();

  FileBackend files();

  Network network();

  ProcessBackend processes();

  /** Finds a host's addresses. Called on the pool. */
  default List<InetAddress> lookup(String host) throws UnknownHostException {
    return List.of(InetAddress.getAllByName(host));
  }

  /** Finds an address's name, or else gives its text. Called on the pool. */
  default String reverseLookup(InetAddress address) {
    return address.getCanonicalHostName();
  }

  /** Finishes whatever was being left for the next poll, as there may be none. */
  default void runEnded() {}

  /** Releases every descriptor and thread. */
  @Override
  void close();
}
