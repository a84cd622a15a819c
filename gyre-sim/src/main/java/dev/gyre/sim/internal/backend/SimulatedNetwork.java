package dev.gyre.sim.internal.backend;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.Descriptors;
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
import dev.gyre.sim.internal.story.Event;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A loop's sockets, which reach only those of the same run. */
final class SimulatedNetwork implements Network {
  private static final int LONGEST_SOCKET_PATH_BYTES = 107;

  private static final byte[] SPOILED = "?lent buffer was kept".getBytes(US_ASCII);

  final World world;
  final Seat seat;
  final Machine machine;
  final Machine.Kernel kernel;
  private final ProgramThread thread;
  private final PrivateFiles files;

  /** The sockets that may have news, in the order in which they got it, as epoll keeps them. */
  private final Set<SimulatedSocket> stirred = new LinkedHashSet<>();

  SimulatedNetwork(ProgramThread thread, PrivateFiles files) {
    this.thread = thread;
    this.files = files;
    seat = thread.seat;
    machine = seat.machine;
    kernel = thread.process.kernel;
    world = machine.world;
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
        && kernel.unixServers.putIfAbsent(claim(unix), server) != null) {
      throw new SystemException(ErrorCode.EADDRINUSE, "listen");
    }
    return server;
  }

  @Override
  public DatagramEndpoint openDatagram(StandardProtocolFamily family) {
    return new SimulatedDatagram(this, family);
  }

  /**
   * Standard input that is no pipe is read to its end first, so its timing is not left to chance.
   */
  @Override
  public StreamEndpoint adoptStream(int descriptor) {
    Map<Integer, Descriptor> descriptors = thread.process.descriptors;
    if (descriptors.get(descriptor) instanceof Descriptor.PipeEnd end) {
      SimulatedStream stream = end.stream();
      if (descriptor > 2) {
        descriptors.remove(descriptor);
      } else {
        stream.holders++;
      }
      stream.network.stirred.remove(stream);
      stream.network = this;
      return stream;
    } else if (descriptor != 0) {
      throw world.refuse("a stream on descriptor " + descriptor);
    }
    SimulatedStream input = pipeTo(this, "stdin");
    ByteBuffer bytes = ByteBuffer.allocate(StreamEndpoint.READ_BYTES);
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    while (thread.process.read(bytes.clear()) > 0) {
      all.write(bytes.array(), 0, bytes.position());
    }
    input.fillOnce(all.toByteArray());
    return input;
  }

  @Override
  public Descriptors.Kind kindOf(int descriptor) {
    return thread.process.descriptors.get(descriptor) instanceof Descriptor.PipeEnd
        ? Descriptors.Kind.PIPE
        : Descriptors.Kind.UNKNOWN;
  }

  /** Makes a pair of connected Unix sockets, and gives this end. */
  SimulatedStream pipeTo(SimulatedNetwork other, String noun) {
    Event place = world.narrator.thing(noun);
    SimulatedStream end = new SimulatedStream(this, StandardProtocolFamily.UNIX, place);
    end.pairWith(new SimulatedStream(other, StandardProtocolFamily.UNIX, place));
    return end;
  }

  void stir(SimulatedSocket socket) {
    if (stirred.add(socket)) {
      socket.stirredIn = world.callbacks;
    }
    if (socket.hasNews()) {
      world.scheduler.stir(seat);
    }
  }

  /** Whether any socket has something to report, be it held back. */
  boolean hasNews() {
    stirred.removeIf(socket -> socket.closed || !socket.hasNews());
    return !stirred.isEmpty();
  }

  /** Lends a callback some bytes, and then spoils them, as a kernel's next read would. */
  void lend(ByteBuffer bytes, Consumer<ByteBuffer> borrower) {
    ByteBuffer memory = bytes.duplicate();
    borrower.accept(bytes);
    while (world.checksMisuse && memory.hasRemaining()) {
      memory.put(SPOILED, 0, Math.min(SPOILED.length, memory.remaining()));
    }
  }

  /** Asks after every socket with news, and gives those for which it has arrived. */
  List<Source> ready() {
    if (stirred.isEmpty()) {
      return new ArrayList<>();
    }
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

  /** Gives the address in this run that a program means, or refuses an outside one. */
  InetSocketAddress inside(InetSocketAddress target) {
    InetAddress host = target.getAddress();
    if (host.isAnyLocalAddress()) {
      return new InetSocketAddress(Ports.loopbackFor(host), target.getPort());
    } else if (!host.isLoopbackAddress() && world.cluster.at(host) == null) {
      throw world.refuse("traffic to the outside host " + host.getHostAddress());
    }
    return target;
  }

  /** As {@link #inside}, for a connection, which may go to a real service. */
  InetSocketAddress destination(InetSocketAddress target) {
    InetAddress host = target.getAddress();
    boolean isFar = !host.isAnyLocalAddress() && !host.isLoopbackAddress();
    return isFar && leadsOutside(target) ? target : inside(target);
  }

  /** A port that the run has served stays its own, whatever the real machine has there. */
  boolean leadsOutside(InetSocketAddress target) {
    boolean isOwn =
        world.cluster.at(target.getAddress()) != null
            || (target.getAddress().isLoopbackAddress()
                && kernel.tcpPorts.hasServed(target.getPort()));
    return !isOwn && world.door.leadsTo(target);
  }

  /** Null for an address of this machine. */
  @Nullable Wire wireTo(InetAddress target) {
    Machine other = world.cluster.at(target);
    return other == null || other.equals(machine) ? null : machine.wireTo(other);
  }

  /** The address that traffic to this one comes from. */
  InetAddress sourceFor(InetAddress target) {
    return world.cluster.at(target) == null ? Ports.loopbackFor(target) : machine.address;
  }

  SimulatedServer unixServerAt(UnixAddress address) {
    SimulatedServer server;
    try {
      server =
          kernel.unixServers.get(
              address.isAbstract() ? address.path() : files.findSocket(address.path()));
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), "connect");
    }
    if (server == null) {
      throw new SystemException(ErrorCode.ECONNREFUSED, "connect");
    }
    return server;
  }

  void unixServerClosed(SimulatedServer server, UnixAddress address) {
    kernel.unixServers.values().remove(server);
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
      kernel.unixServers.remove(path); // Its name had been unlinked.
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
