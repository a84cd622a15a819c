package dev.gyre.node;

import dev.gyre.engine.Bytes;
import dev.gyre.loop.Command;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.binding.process.SimulatedChildren;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy;
import dev.gyre.node.runtime.SharedEngine;

/**
 * Runs a Node program on a host of {@code gyre-sim}'s {@code Simulation}.
 *
 * <pre>{@code
 * simulation.host("web", host -> SimulatedNode.command(host.loop(), "server.js").start(host.loop(), exit -> {}));
 * }</pre>
 */
public final class SimulatedNode {
  /** A search starts the same program thousands of times. */
  private static final SharedEngine ENGINE = new SharedEngine();

  private SimulatedNode() {}

  /**
   * Gives the command {@code node ARGUMENTS}, to be started on {@code loop}. The process has that
   * host's clock, address and disk, and ends if the host crashes. Unless the command is told
   * otherwise, it has no input, and prints to {@code System.out} and {@code System.err}.
   *
   * @throws IllegalArgumentException if the loop is not simulated
   */
  public static Command command(EventLoop loop, String... arguments) {
    SimulatedThread thread = LoopControl.of(loop).backend().simulatedThread();
    if (thread == null) {
      throw new IllegalArgumentException(
          "The loop is not a simulation's, but on " + loop.backendName());
    }
    NodeOptions parent = new NodeOptions().policy(Policy.ALLOW_ALL).sharedEngine(ENGINE);
    thread
        .process()
        .prepareToSpawn(
            new SimulatedChildren(parent, thread),
            (fd, bytes) -> (fd == 1 ? System.out : System.err).writeBytes(Bytes.readAll(bytes)));
    return Command.of(SimulatedChildren.EXECUTABLE, arguments)
        .ignore(0)
        .inherit(1, 1)
        .inherit(2, 2);
  }
}
