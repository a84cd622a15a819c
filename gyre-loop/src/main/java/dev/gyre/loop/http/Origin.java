package dev.gyre.loop.http;

import dev.gyre.loop.Callback;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.HostNames;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Where a request goes. Requests with equal origins may share a connection. */
record Origin(boolean secure, String host, int port) {
  private static final Pattern NUMERIC = Pattern.compile("\\d+(\\.\\d+){3}|\\[.*");

  static Origin of(URI uri) {
    boolean secure = "https".equalsIgnoreCase(uri.getScheme());
    if (!(secure || "http".equalsIgnoreCase(uri.getScheme()))
        || uri.getHost() == null
        || uri.getPort() > 0xffff) {
      throw new IllegalArgumentException(
          "A request needs an http or https URI with a valid host and port");
    } else if (uri.getRawUserInfo() != null) {
      throw new IllegalArgumentException("Give credentials in a header, not in the URI");
    }
    int port = uri.getPort() >= 0 ? uri.getPort() : secure ? 443 : 80;
    return new Origin(secure, uri.getHost().toLowerCase(Locale.ROOT), port);
  }

  /** Calls back at once for a host that is a number. */
  void findAddresses(EventLoop loop, Callback<List<InetAddress>> done) {
    if (!NUMERIC.matcher(host).matches()) {
      HostNames.lookup(loop, host, done);
      return;
    }
    try {
      done.done(null, List.of(InetAddress.getByName(host)));
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(host + " is not an address", e);
    }
  }
}
