package dev.gyre.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.HostNames;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.UdpSocket;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Hosts, and the verbs for the network between them. */
class ClusterTest {
  private static final InetSocketAddress PORT = new InetSocketAddress(7);

  private final Simulation simulation = Simulation.create();
  private final List<String> log = new ArrayList<>();
  private final Host server = simulation.host("server", this::echo);
  private final Host client = simulation.host("client", host -> {});

  @AfterEach
  void close() {
    simulation.close();
  }

  private void note(Object what) {
    log.add(simulation.elapsed().toMillis() + " " + what);
  }

  private void echo(Host host) {
    TcpServer.listen(
        host.loop(),
        PORT,
        socket -> {
          socket.onError(error -> socket.close());
          socket.read(
              data -> {
                note("got " + UTF_8.decode(data.duplicate()));
                socket.write(data);
              },
              socket::close);
        });
  }

  private TcpSocket connect() {
    TcpSocket socket = TcpSocket.create(client.loop());
    socket.onError(error -> note(error.code()));
    socket.connect(
        server.address(7), (error, nothing) -> note(error == null ? "connected" : error.code()));
    socket.read(data -> note("echo " + UTF_8.decode(data)), () -> note("end"));
    return socket;
  }

  /** Leaves the clock at 10 ms. */
  private TcpSocket connected() {
    TcpSocket socket = connect();
    simulation.runFor(ofMillis(10));
    log.clear();
    return socket;
  }

  @Test
  void hostsHaveNamesAddressesAndClocksOfTheirOwn() {
    server.setClockOffset(ofHours(1));
    HostNames.lookup(client.loop(), "server", (error, found) -> note(found));
    TcpServer.listen(client.loop(), PORT, socket -> note(socket.remoteAddress().getAddress()));
    TcpSocket.create(simulation.loop()).connect(client.address(7), (error, nothing) -> {});
    simulation.loop().setTimeout(ofMillis(5), () -> {});
    simulation.loop().run();

    assertThat(log).containsExactly("0 [/10.0.0.2]", "2 /10.0.0.1");
    assertThat(Duration.between(client.loop().clock().instant(), server.loop().clock().instant()))
        .isEqualTo(ofHours(1));
    assertThatThrownBy(() -> simulation.host("server", host -> {})).hasMessageContaining("already");
    assertThatThrownBy(() -> simulation.host("a b", host -> {}))
        .hasMessageContaining("needs a name");
  }

  @Test
  void eachDirectionHasItsOwnLatency() {
    client.to(server).setLatency(ofMillis(30));
    connect().write(UTF_8.encode("a"));
    simulation.runFor(ofSeconds(1));

    assertThat(log).containsExactly("31 connected", "61 got a", "62 echo a");
  }

  @Test
  void aOneWayPartitionKeepsBytesBackUntilItHeals() {
    TcpSocket socket = connected();
    server.to(client).partition();
    socket.write(UTF_8.encode("a"));
    simulation.runFor(ofMillis(90));
    simulation.heal();
    simulation.runFor(ofMillis(5));

    assertThat(log).containsExactly("11 got a", "101 echo a");
  }

  @Test
  void aLongPartitionTimesOutConnectingAndThenWriting() {
    TcpSocket socket = connected();
    simulation.partition(List.of(client), List.of(server));
    socket.write(UTF_8.encode("a"));
    connect();
    simulation.runFor(ofHours(1));
    simulation.heal();
    simulation.runFor(ofSeconds(1));

    assertThat(log).containsExactly("127010 ETIMEDOUT", "925010 ETIMEDOUT");
  }

  @Test
  void aHoldKeepsDatagramsThatAPartitionLoses() {
    UdpSocket receiver = UdpSocket.create(server.loop(), StandardProtocolFamily.INET);
    receiver.bind(PORT);
    receiver.receive((data, sender) -> note(UTF_8.decode(data) + " from " + sender.getAddress()));
    UdpSocket sender = UdpSocket.create(client.loop(), StandardProtocolFamily.INET);
    Link link = client.withAll();
    link.partition();
    sender.send(UTF_8.encode("lost"), server.address(7), (error, nothing) -> {});
    simulation.runFor(ofMillis(10));
    link.heal();
    link.hold();
    sender.send(UTF_8.encode("held"), server.address(7), (error, nothing) -> {});
    simulation.runFor(ofMillis(10));
    link.release();
    simulation.runFor(ofMillis(10));

    assertThat(log).containsExactly("21 held from /10.0.0.3");
  }

  @Test
  void refusalsShortWritesAndFullBuffersLastUntilHealed() {
    TcpSocket socket = connected();
    Link link = client.to(server);
    link.refuseConnections();
    link.shortenWrites(2);
    assertThat(socket.tryWrite(UTF_8.encode("abcde"))).isEqualTo(2);
    link.fillSendBuffers();
    socket.write(UTF_8.encode("cde"));
    connect();
    simulation.runFor(ofMillis(10));
    assertThat(socket.queuedBytes()).isEqualTo(3);
    link.heal();
    simulation.runFor(ofMillis(10));

    assertThat(log)
        .containsExactlyInAnyOrder(
            "11 got ab", "12 echo ab", "12 ECONNREFUSED", "21 got cde", "22 echo cde");
  }

  @Test
  void aPeerLearnsOfACrashOnlyByWritingAfterTheRestart() {
    TcpSocket socket = connected();
    server.loop().setTimeout(ofMillis(1), () -> note("a timer of the crashed host"));
    server.crash();
    socket.write(UTF_8.encode("a"));
    simulation.runFor(ofMillis(90));
    assertThat(log).isEmpty();
    assertThatThrownBy(server::loop).hasMessageContaining("is down");
    server.restart();
    connect();
    simulation.runFor(ofMillis(10));

    assertThat(log).containsExactlyInAnyOrder("102 ECONNRESET", "102 connected");
  }

  @Test
  void keepAliveFindsAPeerThatIsGoneOrHasRestarted() {
    connected().setKeepAlive(true, ofSeconds(5));
    connected().setKeepAlive(true, ofSeconds(60));
    server.crash();
    simulation.runFor(ofSeconds(30));
    server.restart();
    simulation.runFor(ofHours(1));

    assertThat(log).containsExactly("15020 ETIMEDOUT", "60020 ECONNRESET");
  }

  @Test
  void aHostCanCrashInTheMiddleOfItsOwnCallback() {
    server
        .loop()
        .setTimeout(
            ofMillis(1),
            () -> {
              server.crash();
              note("went on");
            });

    assertThat(simulation.runUntil(ofSeconds(1), () -> !server.isUp())).isTrue();
    assertThat(simulation.elapsed()).isEqualTo(ofMillis(1));
    assertThat(log).isEmpty();
  }

  @Test
  void claimsFailAtTheTurnThatBreaksThemOrAtTheirLimit() {
    server.crash();
    connect();
    simulation.eventually("the client connects", ofSeconds(1), () -> log.contains("2 connected"));
    assertThatThrownBy(() -> simulation.eventually("pigs fly", ofSeconds(1), () -> false))
        .hasMessage("At 1002 ms, after 1000 ms without faults, it is still not true that pigs fly");

    simulation.always("the log is short", () -> log.size() < 2);
    client.loop().setTimeout(ofMillis(5), () -> note("broken"));
    client.loop().setTimeout(ofMillis(6), log::clear);
    assertThatThrownBy(() -> simulation.runFor(ofSeconds(1)))
        .hasMessage("At 1007 ms, it is not true that the log is short");
  }

  @Test
  void waitingForEverNamesEachHostsHandles() {
    TcpServer.listen(simulation.loop(), PORT, socket -> {});

    assertThatThrownBy(simulation.loop()::run)
        .hasMessageContaining("test: TcpServer on ")
        .hasMessageContaining("server: TcpServer on ");
  }

  @Test
  void aBufferThatIsKeptOrChangedDuringAWriteIsCaught() {
    TcpSocket socket = connected();
    List<ByteBuffer> kept = new ArrayList<>();
    socket.read(kept::add, () -> {});
    socket.write(UTF_8.encode("twenty-one bytes long"));
    simulation.runFor(ofMillis(5));
    assertThat(UTF_8.decode(kept.get(0)).toString()).isEqualTo("?lent buffer was kept");

    ByteBuffer data = UTF_8.encode("more than a dozen bytes");
    socket.write(data, (error, nothing) -> {});
    data.put(0, (byte) 0);

    assertThatThrownBy(() -> simulation.runFor(ofMillis(5)))
        .hasMessageContaining("buffer was changed");
  }
}
