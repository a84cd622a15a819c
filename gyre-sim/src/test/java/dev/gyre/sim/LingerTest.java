package dev.gyre.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

/** How long {@code end()} waits for a peer that does not end. */
class LingerTest extends LoopFixture {
  @Test
  void aSilentPeerIsGivenUpAfterFiveSeconds() {
    connectToAServerThatEnds();
    loop.run();
    assertThat(sim.elapsed().toSeconds()).isEqualTo(5);
  }

  @Test
  void aPeerThatKeepsSendingIsGivenUpAfterThirtyAndNeverReported() {
    TcpSocket client = connectToAServerThatEnds();
    loop.setInterval(ms(4_000), () -> client.write(UTF_8.encode("more"))).unref();
    runAndExpect();
    assertThat(sim.elapsed().toSeconds()).isEqualTo(30);
  }

  private TcpSocket connectToAServerThatEnds() {
    TcpServer server =
        TcpServer.listen(
            loop,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            socket -> {
              socket.read(data -> log.add("data"), say("end"));
              socket.end();
            });
    server.unref();
    return TcpSocket.create(loop).connect(server.localAddress(), (error, nothing) -> {});
  }
}
