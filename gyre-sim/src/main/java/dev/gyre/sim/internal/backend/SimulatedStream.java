package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Hold;
import dev.gyre.sim.internal.schedule.Question;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One end of a TCP or Unix connection, which ends and resets as Linux's does. */
final class SimulatedStream extends SimulatedSocket implements StreamEndpoint {
  /** About what Linux lets a writer send to a reader that is not reading. */
  private static final int WINDOW_BYTES = 2 << 20;

  private final String place;
  private final Inbox inbox = new Inbox();
  private @Nullable Listener listener;
  private @Nullable SimulatedStream peer;
  private @Nullable SocketAddress remote;

  /** Holds back a connection that has been asked for, but has not reached its server. */
  private @Nullable Gate dialling;

  private boolean connecting;

  /** Holds back the bytes, end or reset that have been sent here since the last read. */
  private @Nullable Gate input;

  private boolean reading;
  private boolean awaitsRoom;
  private @Nullable Chunk outgoing;
  private boolean endSent;
  private boolean endReceived;
  private boolean wasReset;
  private boolean knowsOfReset;

  SimulatedStream(SimulatedNetwork network, StandardProtocolFamily family, String place) {
    super(network, family);
    this.place = place;
  }

  /** Makes this a stream whose writer has sent these bytes and gone. */
  void fillOnce(byte[] bytes) {
    peer = new SimulatedStream(network, family, place);
    peer.closed = true;
    inbox.add(ByteBuffer.wrap(bytes));
    receiveEnd();
  }

  @Override
  public void attach(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void connect(SocketAddress address) {
    if (peer != null || connecting) {
      throw new SystemException(connecting ? ErrorCode.EALREADY : ErrorCode.EISCONN, "connect");
    } else if (address instanceof InetSocketAddress internet) {
      InetSocketAddress target = network.inside(internet);
      remote = target;
      if (local == null) {
        bind(new InetSocketAddress(Ports.loopbackFor(target.getAddress()), 0), Set.of(), "connect");
      }
      dialling = newGate("connect", "the connection of " + place);
      connectIfDue();
    } else {
      remote = address;
      join(network.unixServerAt((UnixAddress) address));
    }
    connecting = true;
    world.chooser.feature("connect".hashCode());
    network.stir(this);
  }

  void connectIfDue() {
    if (dialling != null && dialling.passes()) {
      dialling = null;
      world.chooser.observe(serial);
      ports()
          .listeningAt((InetSocketAddress) requireNonNull(remote), SimulatedServer.class)
          .stream()
          .findFirst()
          .ifPresent(this::join);
    }
  }

  private void join(SimulatedServer server) {
    peer = server.admit();
    peer.peer = this;
    peer.local = peer.asSeenHere(requireNonNull(remote));
    peer.remote = peer.asSeenHere(localAddress());
  }

  /** A socket that listens on {@code ::} sees IPv4 addresses in their IPv6 form. */
  private SocketAddress asSeenHere(SocketAddress address) {
    if (family != StandardProtocolFamily.INET6
        || !(address instanceof InetSocketAddress internet)
        || !(internet.getAddress() instanceof Inet4Address host)) {
      return address;
    }
    byte[] mapped = ByteBuffer.allocate(16).putInt(8, 0xFFFF).put(12, host.getAddress()).array();
    try {
      return new InetSocketAddress(Inet6Address.getByAddress(null, mapped, -1), internet.getPort());
    } catch (UnknownHostException wrongLength) {
      throw new IllegalStateException(wrongLength);
    }
  }

  @Override
  public SocketAddress remoteAddress() {
    connected("getpeername");
    return Objects.requireNonNullElseGet(remote, this::localAddress);
  }

  @Override
  public void startReading() {
    connected("read");
    reading = true;
    network.stir(this);
  }

  @Override
  public void stopReading() {
    reading = false;
  }

  @Override
  public long tryWrite(Chunk first) {
    SimulatedStream target = connected("write");
    if (hasResetArrived()) {
      throw new SystemException(takeReset() ? ErrorCode.ECONNRESET : ErrorCode.EPIPE, "write");
    } else if (endSent || (target.closed && isLocal())) {
      throw new SystemException(ErrorCode.EPIPE, "write");
    }
    long offered = 0;
    for (Chunk chunk = first; chunk != null; chunk = chunk.next) {
      offered += chunk.remaining;
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(offered, room()));
    first.advance(first.gatherInto(bytes));
    if (bytes.hasRemaining() && target.closed) {
      receiveReset();
    } else if (bytes.hasRemaining()) {
      target.inbox.add(bytes);
      target.expectInput();
    }
    return bytes.capacity();
  }

  @Override
  public void write(@Nullable Chunk first) {
    outgoing = first;
    awaitsRoom = true;
    network.stir(this);
  }

  @Override
  public void shutdown() {
    SimulatedStream target = connected("shutdown");
    if (hasResetArrived()) {
      throw new SystemException(ErrorCode.ENOTCONN, "shutdown");
    }
    endSent = true;
    target.receiveEnd();
  }

  @Override
  public void close() {
    super.close();
    boolean leavesUnread = inbox.size() > 0;
    if (peer != null) {
      // Bytes that are still on their way draw their reset only after the end has gone out.
      if (get(Option.RESET_ON_CLOSE) == 0 && (!leavesUnread || isInputHeld())) {
        peer.receiveEnd();
      }
      if (get(Option.RESET_ON_CLOSE) != 0 || leavesUnread) {
        peer.receiveReset();
      }
    }
    Stream.of(dialling, input).filter(Objects::nonNull).forEach(Gate::open);
    dialling = null;
    reading = false;
    awaitsRoom = false;
    connecting = false;
  }

  @Override
  public String name() {
    return connecting ? "the connection of " + place : inputName();
  }

  @Override
  Ports ports() {
    return network.tcpPorts;
  }

  @Override
  boolean hasNews() {
    return connecting || (reading && hasInput()) || canWrite();
  }

  @Override
  boolean isReady() {
    return connecting ? dialling == null : canRead() || canWrite();
  }

  @Override
  public void report() {
    Listener reports = requireNonNull(listener);
    if (connecting) {
      connecting = false;
      reports.connected(
          peer == null ? new SystemException(ErrorCode.ECONNREFUSED, "connect") : null);
      return;
    }
    if (canRead()) {
      receive(reports);
    }
    if (canWrite()) {
      send(reports);
    }
  }

  private void receive(Listener reports) {
    if (!isLocal() && !wasReset && world.isFaulty("socket")) {
      world.narrator.tell(() -> "the connection of " + place + " was reset");
      inbox.take(inbox.size());
      endReceived = false;
      receiveReset();
      connected("read").receiveReset();
    }
    for (int reads = 0; reads < READS_PER_POLL && reading && hasInput(); reads++) {
      if (inbox.size() == 0) {
        reading = false;
        boolean failed = wasReset && takeReset();
        reports.ended(failed ? new SystemException(ErrorCode.ECONNRESET, "read") : null);
      } else if (!readSome(reports)) {
        return;
      }
    }
  }

  /** Returns whether the poll goes on reading, as it does after a full read. */
  private boolean readSome(Listener reports) {
    int available = Math.min(inbox.size(), READ_BYTES);
    int split = isLocal() || knowsOfReset ? 0 : chooseSplit(available);
    ByteBuffer bytes = inbox.take(split == 0 ? available : split);
    world.chooser.observe(bytes.remaining());
    input = null;
    if (hasInput()) {
      expectInput();
    }
    network.stir(connected("read"));
    reports.received(bytes);
    return split == 0 && available == READ_BYTES;
  }

  private int chooseSplit(int available) {
    Consumer<Choice> offers =
        choice -> {
          if (!inbox.offerSplits(available, choice)) {
            world.chooser.admit("a read can split in too many places to try");
          }
        };
    int split = world.ask(Question.SPLIT, "socket", available - 1, offers).answer();
    if (split > 0) {
      world.narrator.tell(
          () -> "a read of %s ended after %d of %d bytes".formatted(place, split, available));
    }
    return split;
  }

  private void send(Listener reports) {
    Chunk first = outgoing;
    outgoing = null;
    awaitsRoom = false;
    long sent = 0;
    SystemException error = null;
    try {
      sent = first == null ? 0 : tryWrite(first);
    } catch (SystemException failure) {
      error = failure;
    }
    reports.written(sent, error);
  }

  private void receiveEnd() {
    if (!endReceived && !wasReset) {
      endReceived = true;
      expectInput();
    }
  }

  private void receiveReset() {
    wasReset = true;
    expectInput();
  }

  private void expectInput() {
    if (input == null) {
      input = newGate("socket", inputName());
    }
    if (knowsOfReset) {
      input.open(); // Whatever was sent before the reset has arrived too.
    }
    network.stir(this);
  }

  /** Returns whether the reset is an error: only the first time, and only if no end came first. */
  private boolean takeReset() {
    boolean isError = !knowsOfReset && !endReceived;
    knowsOfReset = true;
    expectInput();
    return isError;
  }

  private String inputName() {
    return "the input of " + place;
  }

  private boolean hasResetArrived() {
    return wasReset && !isInputHeld();
  }

  private boolean isInputHeld() {
    return input != null && input.hold() != Hold.NONE;
  }

  private boolean hasInput() {
    return inbox.size() > 0 || endReceived || wasReset;
  }

  private boolean canRead() {
    return reading && input != null && input.passes();
  }

  private boolean canWrite() {
    return awaitsRoom && (hasResetArrived() || room() >= WINDOW_BYTES / 3);
  }

  private int room() {
    return peer == null || peer.closed ? WINDOW_BYTES : WINDOW_BYTES - peer.inbox.size();
  }

  private SimulatedStream connected(String syscall) {
    if (peer == null) {
      throw new SystemException(ErrorCode.ENOTCONN, syscall);
    }
    return peer;
  }
}
