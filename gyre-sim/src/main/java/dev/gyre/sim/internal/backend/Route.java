package dev.gyre.sim.internal.backend;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The way from one end of a connection to the other. Within a machine it takes no time. */
final class Route {
  /** How long Linux goes on sending what is not acknowledged. */
  private static final Duration PATIENCE = Duration.ofSeconds(925);

  /** A send buffer that the search has filled stays full for this part of the longest delay. */
  private static final int FULL_PART = 5;

  private final SimulatedStream sender;
  private final World world;
  final @Nullable Wire wire;
  private Alarms.@Nullable Alarm giveUp;
  private int packets;
  private int bytesInFlight;
  private boolean isBroken;
  private boolean isFull;
  private boolean awaitsWire;

  Route(SimulatedStream sender, @Nullable Wire wire) {
    this.sender = sender;
    this.world = sender.world;
    this.wire = wire;
  }

  void send(int bytes, Runnable arrival) {
    if (wire == null) {
      arrival.run();
    } else if (!isBroken) {
      bytesInFlight += bytes;
      if (packets++ == 0) {
        restartPatience();
      }
      wire.send(() -> arrive(bytes, arrival));
    }
  }

  /** Sends what the kernel answers by itself, even for a socket that is no more. */
  void answer(Runnable arrival) {
    if (wire == null) {
      arrival.run();
    } else {
      wire.send(arrival);
    }
  }

  /** Loses what is on its way, and all that would follow. */
  void breakOff() {
    isBroken = true;
    restartPatience();
  }

  /** How much may be sent to a peer that has room for so much. */
  int room(int window) {
    if (wire != null && wire.isFull && !awaitsWire) {
      awaitsWire = true;
      wire.whenRoomIsMade(
          () -> {
            awaitsWire = false;
            sender.network.stir(sender);
          });
    }
    return isFull || awaitsWire ? 0 : window - bytesInFlight;
  }

  /** How many bytes of a write the kernel takes, of those that there is room for. */
  int accept(int count) {
    if (wire == null || count == 0) {
      return count;
    } else if (wire.suffers(Mishap.FULL_SEND_BUFFER)) {
      world.cluster.tell(wire.from, "found its send buffer to " + wire.to.name + " full");
      isFull = true;
      world.alarms.after(
          Duration.ofMillis(world.settings.maxDelayMillis() / FULL_PART),
          () -> {
            isFull = false;
            sender.network.stir(sender);
          });
      return 0;
    }
    int taken = Math.min(count, wire.longestWrite);
    if (taken > 1 && wire.suffers(Mishap.SHORT_WRITE)) {
      world.cluster.tell(
          wire.from, "wrote only %d of %d bytes to %s".formatted(taken / 2, count, wire.to.name));
      return taken / 2;
    }
    return taken;
  }

  private void arrive(int bytes, Runnable arrival) {
    bytesInFlight -= bytes;
    packets--;
    restartPatience();
    if (!isBroken && !sender.hasVanished()) {
      arrival.run();
    }
  }

  private void restartPatience() {
    if (giveUp != null) {
      giveUp.cancel();
    }
    giveUp = packets == 0 || isBroken ? null : world.alarms.after(PATIENCE, sender::timeOut);
  }
}
