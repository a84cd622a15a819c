package dev.gyre.loop.dns;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.HostNames;
import dev.gyre.loop.Request;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.turn.Loop;
import dev.gyre.loop.turn.PoolRequest;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.Callable;

/** What is behind {@link HostNames}. */
public final class HostNamesImpl {
  private HostNamesImpl() {}

  public static Request lookup(Loop loop, String host, Callback<List<InetAddress>> done) {
    requireNonNull(host, "host");
    Backend backend = loop.backend;
    return submit(loop, "getaddrinfo " + host, () -> addressesOf(backend, host), done);
  }

  public static Request reverseLookup(Loop loop, InetAddress address, Callback<String> done) {
    Backend backend = loop.backend;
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

  private static <T> Request submit(Loop loop, String label, Callable<T> query, Callback<T> done) {
    loop.owner.checkOpen("lookup");
    requireNonNull(done, "done");
    return new PoolRequest<T>(
            loop,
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
