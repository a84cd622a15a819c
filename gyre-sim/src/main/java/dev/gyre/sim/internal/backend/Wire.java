package dev.gyre.sim.internal.backend;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * One direction of the network between two machines. It keeps its packets in order, and those that
 * cannot pass wait, as TCP sends them again.
 */
public final class Wire {
  private static final Duration USUAL_LATENCY = Duration.ofMillis(1);

  /** A slow network takes this part of the longest delay. */
  private static final int SLOW_PART = 5;

  private record Packet(long dueNanos, Runnable arrival) {}

  final Machine from;
  final Machine to;
  private final World world;
  private final ArrayDeque<Packet> packets = new ArrayDeque<>();
  private final List<Runnable> writers = new ArrayList<>();
  private Duration latency = USUAL_LATENCY;
  private boolean isCarrying;
  private boolean isCut;
  private boolean isHeld;
  boolean refuses;
  boolean isFull;
  int longestWrite = Integer.MAX_VALUE;

  Wire(Machine from, Machine to) {
    this.from = from;
    this.to = to;
    world = from.world;
    from.wires.add(this);
    to.wires.add(this);
  }

  public void cut() {
    isCut = true;
    world.cluster.keepAlives.troubleBegan();
  }

  public void hold() {
    isHeld = true;
  }

  public void release() {
    isHeld = false;
    carry();
  }

  public void setLatency(Duration time) {
    latency = time;
  }

  public void refuseConnections() {
    refuses = true;
  }

  public void shortenWrites(int bytes) {
    longestWrite = bytes;
  }

  public void fillSendBuffers() {
    isFull = true;
  }

  public void heal() {
    isCut = false;
    refuses = false;
    isFull = false;
    longestWrite = Integer.MAX_VALUE;
    writers.forEach(Runnable::run);
    writers.clear();
    carry();
  }

  Wire back() {
    return to.wireTo(from);
  }

  /** Asks whether a fault strikes here, if either machine allows it. */
  boolean suffers(Mishap mishap) {
    return (from.mishaps.contains(mishap) || to.mishaps.contains(mishap))
        && from.askFault(mishap.word, 1) == 1;
  }

  void whenRoomIsMade(Runnable writer) {
    writers.add(writer);
  }

  void send(Runnable arrival) {
    packets.add(new Packet(arrivalNanos(), arrival));
    carry();
  }

  /** Whether a packet that is sent only once is lost. */
  boolean loses() {
    long now = world.clock.nanos();
    return isCut || !to.isUp() || from.muteUntilNanos > now || to.deafUntilNanos > now;
  }

  /** Sets the waiting packets going, if they can pass. */
  void carry() {
    if (!isCarrying && !packets.isEmpty() && !isHeld && !loses()) {
      isCarrying = true;
      long due = packets.element().dueNanos;
      world.alarms.at(due > world.clock.nanos() ? due : arrivalNanos(), this::deliver);
    }
  }

  private void deliver() {
    while (!isHeld
        && !loses()
        && !packets.isEmpty()
        && packets.element().dueNanos <= world.clock.nanos()) {
      packets.remove().arrival.run();
    }
    isCarrying = false;
    carry();
  }

  private long arrivalNanos() {
    boolean isSlow = Math.max(from.slowUntilNanos, to.slowUntilNanos) > world.clock.nanos();
    return world.clock.nanosAfter(
        isSlow ? latency.plusMillis(world.settings.maxDelayMillis() / SLOW_PART) : latency);
  }
}
