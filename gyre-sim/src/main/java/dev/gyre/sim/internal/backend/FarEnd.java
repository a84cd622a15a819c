package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Stands for a real service at the other end of one of the program's streams. */
class FarEnd implements Door.Passenger, Outside.Replies {
  private final Door door;
  private final SimulatedStream near;
  private final SimulatedStream far;
  private Outside.@Nullable Requests requests;
  private int descriptor;
  private boolean isShutDown;

  FarEnd(Door door, SimulatedStream near) {
    this.door = door;
    this.near = near;
    far = new SimulatedStream(near.network, near.family, near.place);
  }

  final void join(Outside.Requests way, int as) {
    requests = way;
    descriptor = as;
    near.pairWith(far);
    near.leadsOutside = true;
    far.leadsOutside = canRequestsBeLate();
    far.onInput = () -> door.queue(this);
  }

  boolean canRequestsBeLate() {
    return true;
  }

  /** Comes before any bytes are sent. */
  void checkInput() {}

  @Override
  public final Gate gate() {
    return far.inputGate();
  }

  @Override
  public final boolean pass() {
    Outside.Requests way = requireNonNull(requests);
    boolean wasFull = near.room() < SimulatedStream.WINDOW_BYTES / 3;
    if (far.unread() > 0) {
      checkInput();
      near.world.narrator.happens(gate().event(), "");
      near.sender = far.sender;
      way.send(descriptor, far.take(far.unread()));
    }
    if (near.closed && !far.closed) {
      far.closed = true;
      way.close(descriptor);
    } else if (far.hasInput() && !near.closed && !isShutDown) {
      isShutDown = true;
      way.shutdown(descriptor);
    }
    return wasFull;
  }

  @Override
  public final void receive(int ignored, ByteBuffer bytes) {
    if (!near.closed) {
      near.receiveBytes(bytes);
    }
  }

  @Override
  public final void end(int ignored) {
    near.receiveEnd();
  }

  @Override
  public final void reset() {
    near.receiveReset();
  }
}
