package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Hold;
import dev.gyre.sim.internal.schedule.Occasion;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of a TCP or Unix connection, which ends and resets as Linux's does. */
final class SimulatedStream extends SimulatedSocket implements StreamEndpoint {
  /** About what Linux lets a writer send to a reader that is not reading. */
  static final int WINDOW_BYTES = 2 << 20;

  /** How much of that a reader's kernel holds. The rest is still with the writer's. */
  private static final int RECEIVE_BYTES = 128 << 10;

  /** How many descriptors stand for it. It closes with the last. */
  int holders = 1;

  private final Inbox inbox = new Inbox();
  private @Nullable Listener listener;
  private @Nullable SimulatedStream peer;
  @Nullable SocketAddress remote;
  private Route route = new Route(this, null);

  private @Nullable Dialling dialling;
  private ErrorCode reset = ErrorCode.ECONNRESET;

  /** Holds back the bytes, end or reset that have been sent here since the last read. */
  private @Nullable Gate input;

  /** Where the other end last wrote or ended. */
  AsyncStack sender = AsyncStack.EMPTY;

  /** Set on a {@link FarEnd}'s stream, which no loop reads. */
  @Nullable Runnable onInput;

  private boolean reading;
  private boolean awaitsRoom;
  private @Nullable Chunk outgoing;
  private boolean endSent;
  private boolean endReceived;
  private boolean wasReset;
  private boolean knowsOfReset;

  SimulatedStream(SimulatedNetwork network, StandardProtocolFamily family, Event place) {
    super(network, family, place);
  }

  void pairWith(SimulatedStream other) {
    peer = other;
    other.peer = this;
    other.route = new Route(other, route.wire == null ? null : route.wire.back());
  }

  SimulatedStream otherEnd() {
    return requireNonNull(peer);
  }

  /** Makes this a stream whose writer has sent these bytes and gone. */
  void fillOnce(byte[] bytes) {
    otherEnd().closed = true;
    inbox.add(ByteBuffer.wrap(bytes));
    receiveEnd();
  }

  @Override
  public void attach(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void connect(SocketAddress address) {
    if (peer != null || dialling != null) {
      throw new SystemException(
          dialling != null ? ErrorCode.EALREADY : ErrorCode.EISCONN, "connect");
    } else if (address instanceof InetSocketAddress internet) {
      InetSocketAddress target = network.destination(internet);
      remote = target;
      route = new Route(this, network.wireTo(target.getAddress()));
      if (local == null) {
        bind(new InetSocketAddress(network.sourceFor(target.getAddress()), 0), Set.of(), "connect");
      }
    } else {
      remote = address;
    }
    dialling = new Dialling(this, remote, route.wire);
    world.chooser.feature("connect".hashCode());
    network.stir(this);
  }

  void connectIfDue() {
    if (dialling != null) {
      dialling.goOnIfDue();
    }
  }

  /** Null unless it is connected to another machine. */
  @Nullable Wire wireToPeer() {
    return peer == null ? null : route.wire;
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
      throw new SystemException(takeReset() ? reset : ErrorCode.EPIPE, "write");
    } else if (endSent || (target.closed && isLocal())) {
      throw new SystemException(ErrorCode.EPIPE, "write");
    }
    long offered = 0;
    for (Chunk chunk = first; chunk != null; chunk = chunk.next) {
      offered += chunk.remaining;
    }
    ByteBuffer bytes = ByteBuffer.allocate(route.accept((int) Math.min(offered, room())));
    first.advance(first.gatherInto(bytes));
    target.noteSender();
    if (bytes.hasRemaining()) {
      route.send(bytes.remaining(), () -> target.receiveBytes(bytes));
    }
    return bytes.capacity();
  }

  /** A child's channel asks for this. Sending a descriptor is refused before it gets here. */
  @Override
  public void carryDescriptors() {}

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
    target.noteSender();
    route.send(0, target::receiveEnd);
  }

  @Override
  public void close() {
    if (--holders > 0) {
      reading = false;
      return;
    }
    super.close();
    if (dialling != null) {
      dialling.abandon();
    }
    if (peer != null && !hasVanished()) {
      takeLeaveOf(peer);
    }
    if (input != null) {
      input.open();
    }
    dialling = null;
    reading = false;
    awaitsRoom = false;
  }

  private void takeLeaveOf(SimulatedStream other) {
    other.noteSender();
    boolean resets = get(Option.RESET_ON_CLOSE) != 0 || inbox.size() > 0;
    // Bytes that are still on their way draw their reset only after the end has gone out.
    if (!resets || (get(Option.RESET_ON_CLOSE) == 0 && isInputHeld())) {
      route.send(0, other::receiveEnd);
    } else if (world.checksMisuse && !isLocal()) {
      route.breakOff();
      other.loseWhatHasNotArrived();
    }
    // A far end must hear of a close that follows a shutdown too.
    if (resets || other.onInput != null) {
      route.answer(other::receiveReset);
    }
  }

  /** A kernel that resets a connection throws away what it had yet to send. */
  private void loseWhatHasNotArrived() {
    int arrived = isInputHeld() ? 0 : RECEIVE_BYTES;
    if (inbox.size() > arrived) {
      ByteBuffer kept = inbox.take(arrived);
      inbox.take(inbox.size());
      inbox.add(kept);
      endReceived = false;
    }
  }

  /** Gives up on a peer that has acknowledged nothing for too long. */
  void timeOut() {
    route.breakOff();
    if (!closed && !wasReset) {
      reset = ErrorCode.ETIMEDOUT;
      receiveReset();
    }
  }

  @Override
  public Event event() {
    return dialling != null
        ? dialling.event
        : input != null && input.isOpen() ? input.event() : place;
  }

  @Override
  String describeAddress() {
    return remote == null
        ? ""
        : local == null ? describe(remote) : describe(local) + " with " + describe(remote);
  }

  @Override
  Ports ports() {
    return network.kernel.tcpPorts;
  }

  @Override
  boolean hasNews() {
    return (dialling != null && !dialling.isOnTheWire()) || (reading && hasInput()) || canWrite();
  }

  @Override
  boolean isReady() {
    return dialling != null ? dialling.isOver() : canRead() || canWrite();
  }

  @Override
  public void report() {
    Listener reports = requireNonNull(listener);
    Dialling finished = dialling;
    if (finished != null) {
      dialling = null;
      world.narrator.happens(finished.event, peer == null ? finished.refusal.name() : "");
      reports.connected(peer == null ? new SystemException(finished.refusal, "connect") : null);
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
    if (!isLocal() && !wasReset && world.isFaulty("socket", event())) {
      world.narrator.tell((lost, none) -> "a reset took the place of " + lost);
      inbox.take(inbox.size());
      endReceived = false;
      receiveReset();
      connected("read").receiveReset();
    }
    for (int reads = 0; reads < READS_PER_POLL && reading && hasInput(); reads++) {
      world.narrator.happens(requireNonNull(input).event(), "");
      if (inbox.size() == 0) {
        reading = false;
        boolean failed = wasReset && takeReset();
        reports.ended(failed ? new SystemException(reset, "read") : null);
      } else if (!readSome(reports)) {
        return;
      }
    }
  }

  /** Returns whether the poll goes on reading, as it does after a full read. */
  private boolean readSome(Listener reports) {
    int available = Math.min(inbox.size(), READ_BYTES);
    int split = isLocal() || knowsOfReset ? 0 : chooseSplit(available);
    network.lend(take(split == 0 ? available : split), reports::received);
    return split == 0 && available == READ_BYTES;
  }

  /** Reads up to so many bytes. */
  ByteBuffer take(int most) {
    ByteBuffer bytes = inbox.take(Math.min(most, inbox.size()));
    world.chooser.observe(bytes.remaining());
    input = null;
    if (hasInput()) {
      expectInput();
    }
    otherEnd().network.stir(otherEnd());
    return bytes;
  }

  private int chooseSplit(int available) {
    Consumer<Choice> offers =
        choice -> {
          boolean isAll =
              world.chooser.keepsWritesWhole()
                  ? inbox.offerSeams(available, choice)
                  : inbox.offerSplits(available, choice);
          if (!isAll) {
            world.chooser.admit("a read can split in too many places to try");
          }
        };
    int split =
        world
            .ask(
                Question.SPLIT,
                "socket",
                Occasion.of(requireNonNull(input).event()),
                available - 1,
                offers)
            .answer();
    if (split > 0 && world.narrator.isOn()) {
      String where = inbox.describeCut(split);
      world.narrator.tell(
          (read, none) ->
              "%s was split after %d of %d bytes%s".formatted(read, split, available, where));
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

  void receiveBytes(ByteBuffer bytes) {
    if (closed || hasVanished()) {
      route.answer(otherEnd()::receiveReset);
    } else if (!wasReset || route.wire == null) {
      inbox.add(bytes);
      expectInput();
    }
  }

  void receiveEnd() {
    if (hasVanished()) {
      route.answer(otherEnd()::receiveReset);
    } else if (!endReceived && !wasReset) {
      endReceived = true;
      expectInput();
    }
  }

  void receiveReset() {
    wasReset = true;
    expectInput();
  }

  private void expectInput() {
    if (input == null) {
      input = newGate("socket", nameInput());
    }
    if (onInput != null) {
      onInput.run();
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

  private Event nameInput() {
    return onInput != null || leadsOutside
        ? world.narrator.beyond(
            this, onInput != null ? "request" : inbox.size() > 0 ? "reply" : "end", sender)
        : world.narrator.at(this, "input", this::describeInput, sender);
  }

  Gate inputGate() {
    return requireNonNull(input);
  }

  int unread() {
    return inbox.size();
  }

  /** What the loop sends by itself follows from the program's last write. */
  private void noteSender() {
    AsyncStack running = world.narrator.stack();
    sender = running.frames().isEmpty() ? sender : running;
  }

  private String describeInput() {
    return inbox.size() > 0
        ? inbox.describe() + " for"
        : endReceived ? "the end of the input of" : "the reset of";
  }

  private boolean hasResetArrived() {
    return wasReset && !isInputHeld();
  }

  private boolean isInputHeld() {
    return input != null && input.hold() != Hold.NONE;
  }

  boolean hasInput() {
    return inbox.size() > 0 || endReceived || wasReset;
  }

  private boolean canRead() {
    return reading && input != null && input.passes();
  }

  private boolean canWrite() {
    return awaitsRoom && (hasResetArrived() || room() >= WINDOW_BYTES / 3);
  }

  int room() {
    boolean isHeard = peer != null && !peer.closed && !peer.hasVanished();
    return route.room(WINDOW_BYTES - (isHeard ? otherEnd().inbox.size() : 0));
  }

  private SimulatedStream connected(String syscall) {
    if (peer == null) {
      throw new SystemException(ErrorCode.ENOTCONN, syscall);
    }
    return peer;
  }
}
