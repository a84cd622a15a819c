package dev.gyre.linux;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DatagramEndpoint;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.util.Set;
import java.util.function.Supplier;

/** Opens and adopts descriptors for either poller. */
final class LinuxNetwork implements Network {
  private static final CFunction SOCKET = CFunction.returningInt("socket");
  private static final CFunction SOCKETPAIR = CFunction.returningInt("socketpair");
  private static final CFunction STATX = CFunction.returningInt("statx");
  private static final CFunction ISATTY = CFunction.returningInt("isatty");
  private static final int AT_EMPTY_PATH = 0x1000;
  private static final int STATX_TYPE = 1;
  private static final int STATX_MODE_OFFSET = 28;
  private static final int S_IFMT = 0xf000;
  private static final int S_IFIFO = 0x1000;
  private static final int S_IFCHR = 0x2000;
  private static final int S_IFREG = 0x8000;
  private static final int S_IFSOCK = 0xc000;
  private static final int ENOTSOCK = -88;

  private final Supplier<Poller> poller;
  private final Scratch scratch = new Scratch();

  LinuxNetwork(Supplier<Poller> poller) {
    this.poller = poller;
  }

  @Override
  public StreamEndpoint openStream(StandardProtocolFamily family) {
    int domain = domainOf(family);
    return new SocketStream(poller.get(), scratch, socket(domain, Sockets.SOCK_STREAM), domain);
  }

  @Override
  public ServerEndpoint listen(SocketAddress address, int backlog, Set<BindOption> options) {
    int domain = domainOf(Network.familyOf(address));
    LinuxServer server =
        new LinuxServer(poller.get(), scratch, socket(domain, Sockets.SOCK_STREAM), domain);
    try {
      server.listen(address, backlog, options);
      return server;
    } catch (SystemException error) {
      server.close();
      throw error;
    }
  }

  @Override
  public DatagramEndpoint openDatagram(StandardProtocolFamily family) {
    int domain = domainOf(family);
    return new LinuxDatagram(poller.get(), scratch, socket(domain, Sockets.SOCK_DGRAM), domain);
  }

  @Override
  public StreamEndpoint adoptStream(int fd) {
    int domain = option(fd, Sockets.SO_DOMAIN);
    LinuxStream stream =
        domain == ENOTSOCK
            ? new DescriptorStream(poller.get(), scratch, fd, kindOf(fd))
            : new SocketStream(poller.get(), scratch, fd, (int) CFunction.check(domain, "open"));
    stream.shared = true;
    return stream;
  }

  @Override
  public ServerEndpoint adoptServer(int fd, int backlog) {
    int domain = (int) CFunction.check(option(fd, Sockets.SO_DOMAIN), "listen");
    LinuxServer server = new LinuxServer(poller.get(), scratch, fd, domain);
    server.shared = true;
    try {
      server.listen(backlog);
      Sockets.makeNonBlocking(fd);
      return server;
    } catch (SystemException error) {
      server.poller.remove(server); // The descriptor is still the caller's.
      throw error;
    }
  }

  @Override
  public DatagramEndpoint adoptDatagram(int fd) {
    int domain = (int) CFunction.check(option(fd, Sockets.SO_DOMAIN), "open");
    if (kindOfSocket(fd) != Descriptors.Kind.UDP) {
      throw new SystemException(ErrorCode.EINVAL, "open");
    }
    LinuxDatagram socket = new LinuxDatagram(poller.get(), scratch, fd, domain);
    socket.shared = true;
    return socket;
  }

  @Override
  public Descriptors.Kind kindOf(int fd) {
    scratch.length.putInt(0, 0); // Serves as the empty path.
    if (fd < 0
        || STATX.call(fd, scratch.lengthAddress, AT_EMPTY_PATH, STATX_TYPE, scratch.structAddress)
            < 0) {
      return Descriptors.Kind.UNKNOWN;
    }
    return switch (scratch.struct.getShort(STATX_MODE_OFFSET) & S_IFMT) {
      case S_IFIFO -> Descriptors.Kind.PIPE;
      case S_IFREG -> Descriptors.Kind.FILE;
      case S_IFCHR -> ISATTY.call(fd) == 1 ? Descriptors.Kind.TERMINAL : Descriptors.Kind.FILE;
      case S_IFSOCK -> kindOfSocket(fd);
      default -> Descriptors.Kind.UNKNOWN;
    };
  }

  @Override
  public Descriptors.Pair socketPair() {
    DescriptorReserve.require(2, "socketpair");
    SOCKETPAIR.callOrThrow(
        Sockets.AF_UNIX, Sockets.SOCK_STREAM | Sockets.CLOEXEC, 0, scratch.structAddress);
    return new Descriptors.Pair(scratch.struct.getInt(0), scratch.struct.getInt(Integer.BYTES));
  }

  @Override
  public void closeDescriptor(int fd) {
    CFunction.check(Sockets.close(fd), "close");
  }

  private Descriptors.Kind kindOfSocket(int fd) {
    int domain = option(fd, Sockets.SO_DOMAIN);
    int type = option(fd, Sockets.SO_TYPE);
    boolean internet = domain == Sockets.AF_INET || domain == Sockets.AF_INET6;
    if (type == Sockets.SOCK_STREAM && (internet || domain == Sockets.AF_UNIX)) {
      return internet ? Descriptors.Kind.TCP : Descriptors.Kind.PIPE;
    }
    return internet && type == Sockets.SOCK_DGRAM ? Descriptors.Kind.UDP : Descriptors.Kind.UNKNOWN;
  }

  private int option(int fd, int name) {
    return Sockets.option(scratch, fd, Sockets.SOL_SOCKET, name);
  }

  private static int socket(int domain, int type) {
    DescriptorReserve.require(1, "socket");
    return (int) SOCKET.callOrThrow(domain, type | Sockets.NONBLOCK_CLOEXEC, 0);
  }

  private static int domainOf(StandardProtocolFamily family) {
    return switch (family) {
      case INET -> Sockets.AF_INET;
      case INET6 -> Sockets.AF_INET6;
      case UNIX -> Sockets.AF_UNIX;
    };
  }
}
