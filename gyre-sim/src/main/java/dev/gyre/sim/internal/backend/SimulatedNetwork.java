package dev.gyre.sim.internal.backend;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DatagramEndpoint;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.loop.spi.NameOperation.Unlink;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import dev.gyre.sim.internal.files.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A loopback interface that only this run's sockets are on. */
final class SimulatedNetwork implements Network {
  private static final int LONGEST_SOCKET_PATH_BYTES = 107;

  final World world;
  final Ports tcpPorts = new Ports();
  final Ports udpPorts = new Ports();
  private final PrivateFiles files;
  private final InputStream standardInput;
  private final Map<String, SimulatedServer> unixServers = new HashMap<>();

  /** The sockets that may have news, in the order in which they got it, as epoll keeps them. */
  private final Set<SimulatedSocket> stirred = new LinkedHashSet<>();

  SimulatedNetwork(World world, PrivateFiles files, InputStream standardInput) {
    this.world = world;
    this.files = files;
    this.standardInput = standardInput;
  }

  @Override
  public StreamEndpoint openStream(StandardProtocolFamily family) {
    return new SimulatedStream(this, family, world.narrator.thing("socket"));
  }

  @Override
  public ServerEndpoint listen(SocketAddress address, int backlog, Set<BindOption> options) {
    SimulatedServer server = new SimulatedServer(this, Network.familyOf(address));
    server.bind(address, options, "listen");
    if (address instanceof UnixAddress unix
        && unixServers.putIfAbsent(claim(unix), server) != null) {
      throw new SystemException(ErrorCode.EADDRINUSE, "listen");
    }
    return server;
  }

  @Override
  public DatagramEndpoint openDatagram(StandardProtocolFamily family) {
    return new SimulatedDatagram(this, family);
  }

  /** Standard input is read to its end first, so that its timing is not left to chance. */
  @Override
  public StreamEndpoint adoptStream(int descriptor) {
    if (descriptor != 0) {
      throw world.refuse("a stream on descriptor " + descriptor);
    }
    SimulatedStream input =
        new SimulatedStream(this, StandardProtocolFamily.UNIX, "standard input");
    try {
      input.fillOnce(standardInput.readAllBytes());
    } catch (IOException e) {
      throw new SystemException(ErrorCode.EIO, "read", e);
    }
    return input;
  }

  void stir(SimulatedSocket socket) {
    if (stirred.add(socket)) {
      socket.stirredIn = world.callbacks;
    }
  }

  /** Asks after every socket with news, and gives those for which it has arrived. */
  List<Source> ready() {
    // A connection that is made now stirs its server, which this poll must see too.
    for (SimulatedSocket socket : List.copyOf(stirred)) {
      if (socket instanceof SimulatedStream stream) {
        stream.connectIfDue();
      }
    }
    stirred.removeIf(socket -> socket.closed || !socket.hasNews());
    List<Source> ready = new ArrayList<>();
    for (SimulatedSocket socket : stirred) {
      if (socket.isReady()) {
        ready.add(socket);
      }
    }
    return ready;
  }

  /** Gives the address on this machine that a program means, or refuses an outside one. */
  InetSocketAddress inside(InetSocketAddress target) {
    InetAddress host = target.getAddress();
    if (host.isAnyLocalAddress()) {
      return new InetSocketAddress(Ports.loopbackFor(host), target.getPort());
    } else if (!host.isLoopbackAddress()) {
      throw world.refuse("traffic to the outside host " + host.getHostAddress());
    }
    return target;
  }

  SimulatedServer unixServerAt(UnixAddress address) {
    SimulatedServer server;
    try {
      server =
          unixServers.get(address.isAbstract() ? address.path() : files.findSocket(address.path()));
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), "connect");
    }
    if (server == null) {
      throw new SystemException(ErrorCode.ECONNREFUSED, "connect");
    }
    return server;
  }

  void unixServerClosed(SimulatedServer server, UnixAddress address) {
    unixServers.values().remove(server);
    try {
      if (!address.isAbstract()) {
        files.unlink(new Unlink(address.path()));
      }
    } catch (SystemException removedAlready) {
      // Closing never fails.
    }
  }

  private String claim(UnixAddress address) {
    if (FileNames.encode(address.path()).length > LONGEST_SOCKET_PATH_BYTES) {
      throw new SystemException(ErrorCode.EINVAL, "listen");
    } else if (address.isAbstract()) {
      return address.path();
    }
    try {
      String path = files.createSocket(address.path());
      unixServers.remove(path); // Its name had been unlinked.
      return path;
    } catch (SystemException failure) {
      ErrorCode code =
          switch (failure.code()) {
            case EEXIST -> ErrorCode.EADDRINUSE;
            case ENOENT -> ErrorCode.EACCES; // As libuv has it.
            default -> failure.code();
          };
      throw new SystemException(code, "listen");
    }
  }
}
