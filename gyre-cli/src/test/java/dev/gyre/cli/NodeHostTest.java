package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Framing;
import dev.gyre.loop.TcpServer;
import dev.gyre.node.SimulatedNode;
import dev.gyre.sim.Host;
import dev.gyre.sim.Simulation;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeHostTest {
  private static final String PROGRAM =
      """
      fs.appendFileSync('synced', 'x');
      for (const name of ['synced', '.']) fs.fsyncSync(fs.openSync(name));
      fs.appendFileSync('unsynced', 'x');
      const facts = [fs.readFileSync('synced'), fs.readFileSync('unsynced'), new Date().getUTCFullYear()];
      net.connect(7000, 'java').write(`${facts}\\n`);
      """;

  @Test
  void aNodeProgramHasItsHostsNetworkClockAndDisk(@TempDir Path folder) {
    List<String> heard = new ArrayList<>();
    try (Simulation simulation = Simulation.create()) {
      simulation.host(
          "java",
          host ->
              TcpServer.listen(
                  host.loop(),
                  new InetSocketAddress(7000),
                  socket ->
                      socket.read(
                          Framing.lines(99),
                          line -> heard.add(UTF_8.decode(line).toString()),
                          socket::close)));
      Host node =
          simulation.host(
              "node",
              host ->
                  SimulatedNode.command(host.loop(), "-e", PROGRAM)
                      .directory(folder)
                      .start(host.loop(), exit -> heard.add("exit")));
      simulation.runFor(Duration.ofSeconds(1));
      node.crash();
      node.setClockOffset(Duration.ofDays(400));
      simulation.eventually("it reports again", Duration.ofSeconds(1), () -> heard.size() == 2);
    }

    assertThat(heard).containsExactly("x,x,2040", "xx,x,2041");
    assertThat(folder).isEmptyDirectory();
  }
}
