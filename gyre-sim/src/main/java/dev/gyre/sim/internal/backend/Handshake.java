package dev.gyre.sim.internal.backend;

import dev.gyre.loop.ErrorCode;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection on its way to another machine. It needs the network both ways. */
final class Handshake {
  /** How long Linux tries. */
  private static final Duration PATIENCE = Duration.ofSeconds(127);

  private final Wire wire;
  private final Consumer<@Nullable ErrorCode> done;
  private final Alarms.Alarm giveUp;
  private boolean isOver;

  /** {@code done} gets null once the other machine has been reached. */
  Handshake(Wire wire, Consumer<@Nullable ErrorCode> done) {
    this.wire = wire;
    this.done = done;
    World world = wire.from.world;
    giveUp = world.alarms.after(PATIENCE, () -> finish(ErrorCode.ETIMEDOUT));
    if (wire.suffers(Mishap.TIMED_OUT_CONNECTION)) {
      world.cluster.tell(wire.from, "got no answer when it connected to " + wire.to.name);
    } else if (wire.suffers(Mishap.REFUSED_CONNECTION)) {
      world.cluster.tell(wire.from, "was refused a connection to " + wire.to.name);
      send(/* isRefused= */ true);
    } else {
      send(/* isRefused= */ false);
    }
  }

  void abandon() {
    isOver = true;
    giveUp.cancel();
  }

  private void send(boolean isRefused) {
    wire.send(() -> wire.back().send(() -> answered(isRefused)));
  }

  private void answered(boolean isRefused) {
    if (wire.to.isUp()) {
      finish(isRefused || wire.refuses ? ErrorCode.ECONNREFUSED : null);
    } else if (!isOver) {
      send(isRefused);
    }
  }

  private void finish(@Nullable ErrorCode failure) {
    if (!isOver) {
      abandon();
      done.accept(failure);
    }
  }
}
