package dev.gyre.loop.contract;

import static dev.gyre.loop.spi.Endpoint.Option.KEEP_ALIVE_INTERVAL_SECONDS;
import static dev.gyre.loop.spi.Endpoint.Option.KEEP_ALIVE_PROBES;
import static dev.gyre.loop.spi.Endpoint.Option.KEEP_ALIVE_SECONDS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Profile;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.streams.TcpSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Listening, connecting, addresses and options. */
abstract class TcpContract extends LoopFixture {
  TcpContract(BackendContract contract) {
    super(contract);
  }

  @Test
  void eachEndKnowsTheOthersAddress() {
    Ends ends = connect();
    assertThat(ends.client().remoteAddress()).isEqualTo(ends.served().localAddress());
    assertThat(ends.served().remoteAddress()).isEqualTo(ends.client().localAddress());
    ends.client().close();
    ends.served().close();
    assertRefused(ErrorCode.EBADF, ends.client()::localAddress);
  }

  @Test
  void aRefusedConnectionIsReportedInPollAndCancelsItsWrites() {
    TcpSocket holder = TcpSocket.create(loop).bind(ANY_PORT);
    TcpSocket client = TcpSocket.create(loop).connect(holder.localAddress(), noting("connect"));
    client.write(bytes("x"), noting("write"));
    loop.run();
    assertThat(log).containsExactly("poll: connect ECONNREFUSED", "pending: write ECANCELED");
    client.close();
    holder.close();
  }

  @Test
  void aPortIsTakenUntilItsServerCloses() {
    TcpServer first = TcpServer.listen(loop, ANY_PORT, TcpSocket::close);
    InetSocketAddress address = first.localAddress();
    loop.run(RunMode.NO_WAIT);
    assertRefused(ErrorCode.EADDRINUSE, () -> TcpServer.listen(loop, address, TcpSocket::close));
    first.close();
    TcpServer.listen(loop, address, TcpSocket::close).close();
  }

  @Test
  void aClientBindsAndSetsOptionsBeforeItConnects() {
    List<TcpSocket> served = new ArrayList<>();
    TcpServer server = TcpServer.listen(loop, ANY_PORT, served::add);
    TcpSocket client = TcpSocket.create(loop);
    client.setNoDelay(true);
    client.setKeepAlive(true, Duration.ofSeconds(30));
    InetSocketAddress local = client.bind(ANY_PORT).localAddress();
    client.connect(server.localAddress(), MUST_SUCCEED);
    runUntil(() -> !served.isEmpty());
    assertThat(served.get(0).remoteAddress()).isEqualTo(local);
    assertRefused(ErrorCode.EINVAL, () -> client.setKeepAlive(true, Duration.ofDays(30)));
    loop.run(RunMode.NO_WAIT);
    loop.openHandles().forEach(Handle::close);
  }

  @Test
  void keepAliveProbesTenTimesASecondApart() {
    Endpoint socket =
        LoopControl.of(loop).backend().network().openStream(StandardProtocolFamily.INET);
    new TcpSettings().setKeepAlive(socket, true, Duration.ofSeconds(5));
    assertThat(List.of(KEEP_ALIVE_SECONDS, KEEP_ALIVE_INTERVAL_SECONDS, KEEP_ALIVE_PROBES))
        .map(socket::get)
        .containsExactly(5, 1, 10);
    socket.close();
  }

  @Test
  void ipv6Works() throws IOException {
    InetAddress host = InetAddress.getAllByName("::1")[0];
    assumeTrue(NetworkInterface.getByInetAddress(host) != null, "This machine has no IPv6");
    TcpServer server = TcpServer.listen(loop, new InetSocketAddress(host, 0), LoopFixture::echo);
    TcpSocket client = TcpSocket.create(loop).connect(server.localAddress(), MUST_SUCCEED);
    client.write(bytes("六"));
    client.shutdown(MUST_SUCCEED);
    ByteArrayOutputStream received = collect(client);
    server.unref();
    loop.run();
    assertThat(received.toString(UTF_8)).isEqualTo("六");
    assertThat(server.localAddress().getAddress()).isEqualTo(host);
    server.close();
  }

  @Test
  void anUnresolvedNameIsRefusedByName() {
    InetSocketAddress name = InetSocketAddress.createUnresolved("nowhere.invalid", 80);
    assertThatThrownBy(() -> TcpServer.listen(loop, name, TcpSocket::close))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("nowhere.invalid");
  }

  @Test
  void aResetReachesThePeerAsAnError() {
    Ends ends = connect();
    ends.served().onError(error -> note(error.code()));
    ends.served().read(data -> note("data"), () -> note("end"));
    ends.client().reset(() -> {});
    loop.run();
    assertThat(log).containsExactly("poll: ECONNRESET");
    ends.served().close();
  }

  @Test
  void closingWhileConnectingCancelsEverythingBeforeTheCloseCallback() {
    TcpServer server = TcpServer.listen(loop, ANY_PORT, TcpSocket::close);
    TcpSocket client = TcpSocket.create(loop).connect(server.localAddress(), noting("connect"));
    client.write(bytes("x"), noting("write"));
    client.shutdown(noting("shutdown"));
    client.close(() -> note("closed"));
    server.close();
    loop.run();
    assertThat(log)
        .containsExactly(
            "close: connect ECANCELED",
            "close: write ECANCELED",
            "close: shutdown ECANCELED",
            "close: closed");
  }

  @Test
  void node24AcceptsOneConnectionAPoll() {
    assertThat(turnsOfThreeAccepts()).doesNotHaveDuplicates();
  }

  @Test
  void node10AcceptsAllThatWait() {
    useProfile(Profile.NODE10);
    assertThat(Set.copyOf(turnsOfThreeAccepts())).hasSize(1);
  }

  private List<Integer> turnsOfThreeAccepts() {
    List<Integer> accepted = new ArrayList<>();
    TcpServer server =
        TcpServer.listen(
            loop,
            ANY_PORT,
            socket -> {
              accepted.add(turns);
              socket.close();
            });
    for (int i = 0; i < 3; i++) {
      TcpSocket.create(loop).connect(server.localAddress(), noting("connect"));
    }
    runUntil(() -> accepted.size() == 3 && log.size() == 3);
    loop.openHandles().forEach(Handle::close);
    return accepted;
  }
}
