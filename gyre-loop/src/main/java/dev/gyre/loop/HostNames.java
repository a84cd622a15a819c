package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.Backend;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Asks the system's resolver on the pool, so that the loop never waits for it. Call on the loop's
 * thread; callbacks run in poll. The JVM caches answers, as {@link InetAddress} describes.
 */
public final class HostNames {
  private HostNames() {}

  /**
   * Finds a host's addresses, of which there is at least one. {@code done} gets {@code EAI_NONAME}
   * if there is no such host, and {@code EAI_AGAIN} if no name server answered.
   */
  public static Request lookup(EventLoop loop, String host, Callback<List<InetAddress>> done) {
    requireNonNull(host, "host");
    Backend backend = loop.core.backend;
    return submit(loop, "getaddrinfo " + host, () -> addressesOf(backend, host), done);
  }

  /** Finds an address's name. {@code done} gets {@code EAI_NONAME} if it has none. */
  public static Request reverseLookup(EventLoop loop, InetAddress address, Callback<String> done) {
    Backend backend = loop.core.backend;
    String label = "getnameinfo " + address.getHostAddress();
    return submit(loop, label, () -> nameOf(backend, address), done);
  }

  private static List<InetAddress> addressesOf(Backend backend, String host) {
    // The JDK would take an empty name for the loopback address.
    if (host.isEmpty()) {
      throw new SystemException(ErrorCode.EAI_NONAME, "getaddrinfo", host, null);
    }
    try {
      return backend.lookup(host);
    } catch (UnknownHostException failure) {
      boolean temporary = String.valueOf(failure.getMessage()).contains("Temporary failure");
      ErrorCode code = temporary ? ErrorCode.EAI_AGAIN : ErrorCode.EAI_NONAME;
      throw new SystemException(code, "getaddrinfo", host, null);
    }
  }

  private static String nameOf(Backend backend, InetAddress address) {
    String name = backend.reverseLookup(address);
    if (name.equals(address.getHostAddress())) {
      throw new SystemException(ErrorCode.EAI_NONAME, "getnameinfo", name, null);
    }
    return name;
  }

  private static <T> Request submit(
      EventLoop loop, String label, Callable<T> query, Callback<T> done) {
    loop.core.owner.checkOpen("lookup");
    requireNonNull(done, "done");
    return new PoolRequest<T>(
            loop.core,
            label,
            query,
            (failure, result) -> {
              if (failure == null || failure instanceof SystemException) {
                done.done((SystemException) failure, result);
              } else {
                var error = new SystemException(ErrorCode.EAI_FAIL, label);
                error.addSuppressed(failure);
                done.done(error, null);
              }
            })
        .submit();
  }
}
