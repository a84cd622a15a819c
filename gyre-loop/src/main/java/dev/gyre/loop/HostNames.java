package dev.gyre.loop;

import java.net.InetAddress;
import java.util.List;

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
    return Installed.MACHINERY.lookup(loop, host, done);
  }

  /** Finds an address's name. {@code done} gets {@code EAI_NONAME} if it has none. */
  public static Request reverseLookup(EventLoop loop, InetAddress address, Callback<String> done) {
    return Installed.MACHINERY.reverseLookup(loop, address, done);
  }
}
