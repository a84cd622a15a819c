package dev.gyre.examples;

import dev.gyre.loop.Framing;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.sim.Host;
import dev.gyre.sim.Simulation;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;

/** Measures how a simulation's CPU time grows, on a ring of hosts that each pass on messages. */
public final class SimulationCost {
  private static final int PORT = 7000;
  private static final int ROUNDS = 50;

  private long received;

  public static void main(String[] args) {
    double base = Double.MAX_VALUE;
    double moreHosts = base;
    double moreMessages = base;
    // In turns, so that the compiler's warming up favours none.
    for (int round = 0; round < ROUNDS; round++) {
      base = Math.min(base, new SimulationCost().measure(20, 200));
      moreHosts = Math.min(moreHosts, new SimulationCost().measure(200, 200));
      moreMessages = Math.min(moreMessages, new SimulationCost().measure(20, 2000));
    }
    System.out.printf("20 hosts, 200 messages each: %.1f ms%n", base / 1e6);
    System.out.printf("Ten times the hosts: %.1f times that%n", moreHosts / base);
    System.out.printf("Ten times the messages: %.1f times that%n", moreMessages / base);
  }

  private double measure(int hosts, int messages) {
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    try (Simulation simulation = Simulation.create()) {
      for (int index = 0; index < hosts; index++) {
        InetSocketAddress next = simulation.address("host-" + (index + 1) % hosts, PORT);
        simulation.host("host-" + index, host -> relay(host, next));
      }
      simulation.eventually(
          "all messages arrive", Duration.ofHours(1), () -> received >= (long) hosts * messages);
    }
    return (double) (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
  }

  private void relay(Host host, InetSocketAddress next) {
    TcpSocket onwards = TcpSocket.create(host.loop()).connect(next, (error, nothing) -> {});
    onwards.write(ByteBuffer.allocate(8));
    TcpServer.listen(
        host.loop(),
        new InetSocketAddress(PORT),
        socket ->
            socket.read(
                Framing.fixed(8),
                message -> {
                  received++;
                  onwards.write(message);
                },
                socket::close));
  }
}
