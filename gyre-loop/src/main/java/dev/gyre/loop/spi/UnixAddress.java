package dev.gyre.loop.spi;

import java.net.SocketAddress;

/** The name of a Unix domain socket. Unlike the JDK's, it can be abstract: it starts with NUL. */
public final class UnixAddress extends SocketAddress {
  private final String path;

  public UnixAddress(String path) {
    this.path = path;
  }

  public String path() {
    return path;
  }

  public boolean isAbstract() {
    return path.startsWith("\0");
  }

  @Override
  public String toString() {
    return isAbstract() ? "@" + path.substring(1) : path;
  }
}
