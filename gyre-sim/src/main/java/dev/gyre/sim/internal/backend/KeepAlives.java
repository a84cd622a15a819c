package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.Endpoint.Option;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * TCP's probes of idle connections between hosts. They are sent only after something has gone
 * wrong, or a run that waits for ever would never be seen to.
 */
final class KeepAlives {
  /** Linux's own, for a socket that sets none. */
  private static final int IDLE_SECONDS = 7200;

  private static final int INTERVAL_SECONDS = 75;
  private static final int PROBES = 9;

  private final World world;

  /** Whether each has a probe coming. */
  private final Map<SimulatedStream, Boolean> watched = new LinkedHashMap<>();

  KeepAlives(World world) {
    this.world = world;
  }

  void watch(SimulatedStream stream) {
    if (!world.cluster.machines().isEmpty()) {
      watched.putIfAbsent(stream, false);
      startProbing(stream);
    }
  }

  /** Hears of a crash or a partition. */
  void troubleBegan() {
    watched.keySet().removeIf(stream -> stream.closed || stream.hasVanished());
    watched.keySet().forEach(this::startProbing);
  }

  private void startProbing(SimulatedStream stream) {
    if (isInTrouble(stream) && !requireNonNull(watched.put(stream, true))) {
      // The time is read later, since it is set just after keep-alive is turned on.
      world.alarms.after(
          Duration.ZERO, () -> probeAfter(stream, Option.KEEP_ALIVE_SECONDS, IDLE_SECONDS, 0));
    }
  }

  private void probeAfter(SimulatedStream stream, Option wait, int otherwise, int unanswered) {
    world.alarms.after(
        Duration.ofSeconds(setting(stream, wait, otherwise)), () -> probe(stream, unanswered));
  }

  private void probe(SimulatedStream stream, int unanswered) {
    if (!isInTrouble(stream)) {
      watched.replace(stream, false);
    } else if (unanswered >= setting(stream, Option.KEEP_ALIVE_PROBES, PROBES)) {
      stream.timeOut();
    } else if (canReachPeer(stream)) {
      stream.receiveReset(); // Its host has restarted.
    } else {
      probeAfter(stream, Option.KEEP_ALIVE_INTERVAL_SECONDS, INTERVAL_SECONDS, unanswered + 1);
    }
  }

  private static boolean isInTrouble(SimulatedStream stream) {
    return !stream.closed
        && !stream.hasVanished()
        && stream.get(Option.KEEP_ALIVE) != 0
        && stream.wireToPeer() != null
        && (stream.otherEnd().hasVanished() || !canReachPeer(stream));
  }

  private static boolean canReachPeer(SimulatedStream stream) {
    Wire wire = requireNonNull(stream.wireToPeer());
    return !wire.loses() && !wire.back().loses();
  }

  private static int setting(SimulatedStream stream, Option option, int otherwise) {
    return stream.get(option) == 0 ? otherwise : stream.get(option);
  }
}
