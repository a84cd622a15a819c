package dev.gyre.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.TlsOptions;
import dev.gyre.loop.TlsSocket;
import dev.gyre.loop.http.HttpClient;
import dev.gyre.loop.http.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The time-outs of sockets and of HTTP, and the loop's own clock. */
class TimeLimitsTest extends LoopFixture {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private TcpSocket connect(InetSocketAddress address, String sent) {
    TcpSocket client = TcpSocket.create(loop).connect(address, (error, nothing) -> {});
    client.write(UTF_8.encode(sent.replace("|", "\r\n")));
    return client;
  }

  private void note(Object what) {
    log.add(what + "@" + sim.elapsed().toSeconds());
  }

  @Test
  void theLoopsClockAndRandomNumbersAreSimulated() {
    loop.setTimeout(Duration.ofDays(1), () -> log.add(loop.clock().instant().toString()));
    runAndExpect("2040-01-02T00:00:00Z");
    try (Simulation other = Simulation.create()) {
      assertThat(loop.random().nextLong())
          .isEqualTo(other.loop().random().nextLong())
          .isNotEqualTo(loop.random().nextLong());
    }
  }

  @Test
  void readingAndWritingBothPutOffTheIdleTimeout() {
    TcpServer server =
        TcpServer.listen(
            loop,
            ANY_PORT,
            socket -> {
              socket.setIdleTimeout(ms(10_000), () -> socket.close(() -> note("idle")));
              socket.read(data -> {}, socket::close);
              loop.setTimeout(ms(16_000), () -> socket.write(UTF_8.encode("b")));
            });
    server.unref();
    TcpSocket client = connect(server.localAddress(), "");
    loop.setTimeout(ms(8_000), () -> client.write(UTF_8.encode("a")));
    runAndExpect("idle@26");
  }

  @Test
  void aConnectionThatIsNotMadeInTimeIsClosed() {
    TcpServer mute = TcpServer.listen(loop, ANY_PORT, socket -> {});
    mute.unref();
    TlsSocket socket = TlsSocket.create(loop, TlsOptions.defaults());
    socket.connect(
        mute.localAddress(),
        ms(3_000),
        (error, nothing) -> note(error.code() + " " + socket.isClosing()));
    TcpSocket.create(loop)
        .connect(mute.localAddress(), ms(60_000), (error, nothing) -> note(error));
    runAndExpect("null@0", "ETIMEDOUT true@3");
    assertThat(sim.elapsed().toSeconds()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 408@61 end@61",
    "GET / HTTP/1.1|Host: a|X:, 408@61 end@61",
    "PUT / HTTP/1.1|Host: a|Content-Length: 900||, 408@301 end@301"
  })
  void aClientThatDripsIsTimedOut(String start, String expected) {
    HttpServer server =
        HttpServer.create(loop, exchange -> exchange.readBody(body -> exchange.end()));
    TcpSocket client = connect(server.listen(ANY_PORT), start);
    loop.setInterval(ms(7_000), () -> client.write(UTF_8.encode(start.isEmpty() ? "" : "x")))
        .unref();
    readStatuses(client, server);
    assertThat(String.join(" ", log)).isEqualTo(expected);
  }

  @Test
  void aSlowHandlerIsWaitedForAndThenAnIdleConnectionIsEnded() {
    HttpServer server =
        HttpServer.create(loop, exchange -> loop.setTimeout(ms(1_000_500), exchange::end));
    readStatuses(connect(server.listen(ANY_PORT), "GET / HTTP/1.1|Host: a||"), server);
    assertThat(log).containsExactly("200@1000", "end@1007");
  }

  private void readStatuses(TcpSocket client, HttpServer server) {
    client.read(
        data -> note(UTF_8.decode(data).subSequence(9, 12)),
        () -> {
          note("end");
          client.close();
          server.close();
        });
    loop.run();
  }

  @Test
  void aClientThatStopsReadingIsDropped() {
    HttpServer server =
        HttpServer.create(
            loop,
            exchange -> {
              exchange.onAbort(() -> note("aborted"));
              exchange.write(ByteBuffer.allocate(16 << 20));
            });
    connect(server.listen(ANY_PORT), "GET / HTTP/1.1|Host: a||");
    loop.setTimeout(ms(400_000), server::close);
    runAndExpect("aborted@302");
  }

  @Test
  void aClientGivesUpOnASilentServer() {
    HttpServer server = HttpServer.create(loop, exchange -> {});
    URI uri = URI.create("http://localhost:" + server.listen(ANY_PORT).getPort());
    HttpClient.create(loop)
        .request("GET", uri)
        .send(
            (error, reply) -> {
              note(error.code());
              server.close();
              server.abortConnections();
            });
    runAndExpect("ETIMEDOUT@300");
  }
}
