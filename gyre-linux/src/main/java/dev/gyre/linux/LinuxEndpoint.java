package dev.gyre.linux;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.spi.Endpoint;
import java.net.SocketAddress;
import java.util.Set;

/** What Linux's endpoints have in common: a descriptor, its address and its options. */
abstract class LinuxEndpoint extends Watch implements Endpoint {
  /** The family of a descriptor that is no socket. */
  static final int NO_FAMILY = 0;

  private static final CFunction BIND = CFunction.returningInt("bind");
  private static final CFunction GETSOCKNAME = CFunction.returningInt("getsockname");
  private static final CFunction GETPEERNAME = CFunction.returningInt("getpeername");
  private static final CFunction SETSOCKOPT = CFunction.returningInt("setsockopt");
  private static final int SO_REUSEADDR = 2;
  private static final int SO_REUSEPORT = 15;
  private static final int IPV6_V6ONLY = 26;

  private record OptionName(int level, int name) {}

  final Scratch scratch;
  final int family;

  LinuxEndpoint(Poller poller, Scratch scratch, int fd, int family) {
    super(poller, fd);
    this.scratch = scratch;
    this.family = family;
  }

  @Override
  public final int descriptor() {
    shared = true; // Whoever knows the number can copy it.
    return fd;
  }

  /** Whether a TCP port in TIME_WAIT may be bound again. */
  boolean alwaysReusesAddress() {
    return true;
  }

  @Override
  public final void bind(SocketAddress address, Set<BindOption> options) {
    CFunction.check(tryBind(address, options, "bind"), "bind");
  }

  final long tryBind(SocketAddress address, Set<BindOption> options, String syscall) {
    if (family != Sockets.AF_UNIX
        && (alwaysReusesAddress() || options.contains(BindOption.REUSE_ADDRESS))) {
      setInt(Sockets.SOL_SOCKET, SO_REUSEADDR, 1);
    }
    if (options.contains(BindOption.REUSE_PORT)) {
      setInt(Sockets.SOL_SOCKET, SO_REUSEPORT, 1);
    }
    boolean ipv6Only = options.contains(BindOption.IPV6_ONLY);
    if (family == Sockets.AF_INET6 && (ipv6Only || alwaysReusesAddress())) {
      setInt(Sockets.IPPROTO_IPV6, IPV6_V6ONLY, ipv6Only ? 1 : 0);
    }
    return BIND.call(fd, scratch.structAddress, putAddress(address, syscall));
  }

  /** Writes an address to the scratch struct, and returns its length. */
  final int putAddress(SocketAddress address, String syscall) {
    return SocketAddresses.write(scratch.zeroedStruct(), 0, address, family, syscall);
  }

  @Override
  public final SocketAddress localAddress() {
    return address(GETSOCKNAME);
  }

  @Override
  public final SocketAddress remoteAddress() {
    return address(GETPEERNAME);
  }

  @Override
  public final void set(Option option, int value) {
    OptionName target = nameOf(option);
    scratch.struct.putInt(0, value).putInt(Integer.BYTES, 0); // struct linger: on, for no time.
    setStruct(target.level, target.name, option == Option.RESET_ON_CLOSE ? 8 : Integer.BYTES);
  }

  @Override
  public final int get(Option option) {
    OptionName target = nameOf(option);
    return (int)
        CFunction.check(Sockets.option(scratch, fd, target.level, target.name), "getsockopt");
  }

  @Override
  public void close() {
    poller.remove(this);
    if (!isStandard()) {
      Sockets.close(fd);
    }
  }

  /** Whether this is one of the process's standard streams, which are only borrowed. */
  final boolean isStandard() {
    return fd <= 2;
  }

  final void setInt(int level, int name, int value) {
    scratch.struct.putInt(0, value);
    setStruct(level, name, Integer.BYTES);
  }

  final void setStruct(int level, int name, int length) {
    SETSOCKOPT.callOrThrow(fd, level, name, scratch.structAddress, length);
  }

  private SocketAddress address(CFunction query) {
    scratch.length.putInt(0, SocketAddresses.STORAGE_BYTES);
    query.callOrThrow(fd, scratch.structAddress, scratch.lengthAddress);
    return SocketAddresses.read(scratch.struct, scratch.length.getInt(0));
  }

  private OptionName nameOf(Option option) {
    return switch (option) {
      case NO_DELAY -> new OptionName(Sockets.IPPROTO_TCP, 1);
      case KEEP_ALIVE -> new OptionName(Sockets.SOL_SOCKET, 9);
      case KEEP_ALIVE_SECONDS -> new OptionName(Sockets.IPPROTO_TCP, 4);
      case KEEP_ALIVE_INTERVAL_SECONDS -> new OptionName(Sockets.IPPROTO_TCP, 5);
      case KEEP_ALIVE_PROBES -> new OptionName(Sockets.IPPROTO_TCP, 6);
      case RESET_ON_CLOSE -> new OptionName(Sockets.SOL_SOCKET, 13);
      case SEND_BUFFER_BYTES -> new OptionName(Sockets.SOL_SOCKET, 7);
      case RECEIVE_BUFFER_BYTES -> new OptionName(Sockets.SOL_SOCKET, 8);
      case BROADCAST -> new OptionName(Sockets.SOL_SOCKET, 6);
      case TTL -> byFamily(2, 16);
      case MULTICAST_TTL -> byFamily(33, 18);
      case MULTICAST_LOOPBACK -> byFamily(34, 19);
    };
  }

  private OptionName byFamily(int ipv4Name, int ipv6Name) {
    return family == Sockets.AF_INET6
        ? new OptionName(Sockets.IPPROTO_IPV6, ipv6Name)
        : new OptionName(Sockets.IPPROTO_IP, ipv4Name);
  }
}
