package dev.gyre.sim;

import dev.gyre.sim.internal.backend.Wire;
import java.time.Duration;
import java.util.List;

/**
 * Some of the network between hosts, in one direction or both. What is done to it lasts until it is
 * undone, and also affects connections that are open already.
 */
public final class Link {
  private final List<Wire> wires;

  Link(List<Wire> wires) {
    this.wires = wires;
  }

  /**
   * Lets nothing through. Datagrams are lost, and TCP's bytes wait for {@link #heal}. As on Linux,
   * connecting gives {@code ETIMEDOUT} after 127 s, and a connection with bytes waiting after 925
   * s.
   */
  public void partition() {
    wires.forEach(Wire::cut);
  }

  /** Undoes a partition, refusals, short writes and full buffers. */
  public void heal() {
    wires.forEach(Wire::heal);
  }

  /** Keeps back all that is sent, datagrams too, until {@link #release}. */
  public void hold() {
    wires.forEach(Wire::hold);
  }

  /** Delivers what was held, in order. */
  public void release() {
    wires.forEach(Wire::release);
  }

  /** Sets how long the way takes from now on. It starts at 1 ms. */
  public void setLatency(Duration latency) {
    Simulation.requireForwards(latency);
    wires.forEach(wire -> wire.setLatency(latency));
  }

  /** Gives each new connection {@code ECONNREFUSED}. */
  public void refuseConnections() {
    wires.forEach(Wire::refuseConnections);
  }

  /** Has the kernel take at most so many bytes of a write at a time. */
  public void shortenWrites(int bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("A short write takes 1 byte or more, not " + bytes);
    }
    wires.forEach(wire -> wire.shortenWrites(bytes));
  }

  /** Has the kernel take no bytes, so that writes queue up in their senders. */
  public void fillSendBuffers() {
    wires.forEach(Wire::fillSendBuffers);
  }
}
