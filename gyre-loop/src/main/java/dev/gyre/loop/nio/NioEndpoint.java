package dev.gyre.loop.nio;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.spi.UnixAddress;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What NIO's sockets have in common: a channel, its key, its address and its options. */
abstract class NioEndpoint<C extends SelectableChannel & NetworkChannel> implements Endpoint {
  final NioNetwork network;
  final C channel;
  private final SelectionKey key;
  private int interest;

  /** Closes the channel if it fails. */
  NioEndpoint(NioNetwork network, C channel) {
    this.network = network;
    this.channel = channel;
    try {
      channel.configureBlocking(false);
      key = channel.register(network.selector, 0, this);
    } catch (IOException e) {
      closeChannel();
      throw SocketErrors.translate(e, "socket");
    }
  }

  /** Acts on what the selector found, as far as it is still wanted. */
  abstract void ready(int operations);

  final boolean wants(int operations) {
    return (interest & operations) != 0;
  }

  final void want(int operations, boolean wanted) {
    interest = wanted ? interest | operations : interest & ~operations;
    if (key.isValid()) {
      key.interestOps(interest);
    }
  }

  @Override
  public void bind(SocketAddress address, Set<BindOption> options) {
    SocketErrors.attempt("bind", () -> prepareToBind(address, options).bind(toJdk(address)));
  }

  final C prepareToBind(SocketAddress address, Set<BindOption> options) throws IOException {
    if (address instanceof InetSocketAddress internet) {
      if (options.contains(BindOption.IPV6_ONLY)
          && internet.getAddress() instanceof Inet6Address host
          && host.isAnyLocalAddress()) {
        throw new UnsupportedOperationException("The JDK's IPv6 sockets always take IPv4 too");
      }
      if (options.contains(BindOption.REUSE_ADDRESS) || channel instanceof SocketChannel) {
        channel.setOption(StandardSocketOptions.SO_REUSEADDR, true);
      }
      if (options.contains(BindOption.REUSE_PORT)) {
        channel.setOption(StandardSocketOptions.SO_REUSEPORT, true);
      }
    }
    return channel;
  }

  @Override
  public SocketAddress localAddress() {
    SocketAddress address = SocketErrors.attempt("getsockname", channel::getLocalAddress);
    return fromJdk(address == null ? new InetSocketAddress(0) : address);
  }

  @Override
  public final void set(Option option, int value) {
    SocketErrors.attempt("setsockopt", () -> setOption(jdkOption(option), option, value));
  }

  @Override
  public final int get(Option option) {
    Object value = SocketErrors.attempt("getsockopt", () -> channel.getOption(jdkOption(option)));
    return value instanceof Integer number ? number : Boolean.TRUE.equals(value) ? 1 : 0;
  }

  @Override
  public void close() {
    interest = 0;
    closeChannel();
    network.closed();
  }

  static SocketAddress toJdk(SocketAddress address) {
    if (address instanceof UnixAddress unix) {
      if (unix.isAbstract()) {
        throw new UnsupportedOperationException("The JDK has no abstract socket names");
      }
      return UnixDomainSocketAddress.of(unix.path());
    }
    return address;
  }

  static SocketAddress peer(@Nullable SocketAddress address) {
    if (address == null) {
      throw new SystemException(ErrorCode.ENOTCONN, "getpeername");
    }
    return fromJdk(address);
  }

  private static SocketAddress fromJdk(SocketAddress address) {
    return address instanceof UnixDomainSocketAddress unix
        ? new UnixAddress(unix.getPath().toString())
        : address;
  }

  private <T> NetworkChannel setOption(SocketOption<T> target, Option option, int value)
      throws IOException {
    Object setting = value;
    if (option == Option.RESET_ON_CLOSE) {
      setting = value == 0 ? -1 : 0; // Lingering for no time is what resets.
    } else if (target.type().equals(Boolean.class)) {
      setting = value != 0;
    }
    return channel.setOption(target, target.type().cast(setting));
  }

  /** Goes by name, as the keep-alive time would otherwise need the module {@code jdk.net}. */
  private SocketOption<?> jdkOption(Option option) {
    String name =
        switch (option) {
          case NO_DELAY -> "TCP_NODELAY";
          case KEEP_ALIVE -> "SO_KEEPALIVE";
          case KEEP_ALIVE_SECONDS -> "TCP_KEEPIDLE";
          case KEEP_ALIVE_INTERVAL_SECONDS -> "TCP_KEEPINTERVAL";
          case KEEP_ALIVE_PROBES -> "TCP_KEEPCOUNT";
          case RESET_ON_CLOSE -> "SO_LINGER";
          case SEND_BUFFER_BYTES -> "SO_SNDBUF";
          case RECEIVE_BUFFER_BYTES -> "SO_RCVBUF";
          case BROADCAST -> "SO_BROADCAST";
          case TTL -> "IP_TTL";
          case MULTICAST_TTL -> "IP_MULTICAST_TTL";
          case MULTICAST_LOOPBACK -> "IP_MULTICAST_LOOP";
        };
    return channel.supportedOptions().stream()
        .filter(supported -> supported.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new UnsupportedOperationException("The JDK cannot set " + name));
  }

  private void closeChannel() {
    try {
      channel.close();
    } catch (IOException ignored) {
      // The descriptor is gone either way.
    }
  }
}
