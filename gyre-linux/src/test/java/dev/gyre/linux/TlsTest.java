package dev.gyre.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.TlsOptions;
import dev.gyre.loop.TlsServer;
import dev.gyre.loop.TlsSocket;
import dev.gyre.loop.http.HttpClient;
import dev.gyre.loop.http.HttpLimits;
import dev.gyre.loop.http.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.cert.CertificateExpiredException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
@Timeout(120)
@ParameterizedClass
@ValueSource(strings = {"nio", "epoll", "io_uring"})
class TlsTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private static TestIdentity valid;
  private static TestIdentity expired;
  private static TestIdentity small;

  private final String backend;
  private final List<SystemException> clientErrors = new ArrayList<>();
  private final List<SystemException> serverErrors = new ArrayList<>();
  private final ByteArrayOutputStream received = new ByteArrayOutputStream();
  private EventLoop loop;
  private TlsServer server;
  private Process openssl;

  TlsTest(String backend) {
    this.backend = backend;
  }

  @BeforeAll
  static void makeCertificates(@TempDir Path folder) throws Exception {
    valid = TestIdentity.make(folder, "valid", "-1d");
    expired = TestIdentity.make(folder, "expired", "-9d");
    small = TestIdentity.make(folder, "small", "-1d", "-keyalg", "RSA", "-keysize", "1024");
  }

  @BeforeEach
  void openLoop() {
    loop = EventLoop.builder().backend(backend).build();
    assumeTrue(loop.backendName().equals(backend), "The kernel refuses " + backend);
  }

  @AfterEach
  void closeLoop() {
    if (openssl != null) {
      openssl.destroyForcibly();
    }
    if (loop != null) {
      loop.close();
    }
  }

  @Test
  void anEchoWithBackPressureReturnsEveryByte() throws IOException {
    byte[] data = new byte[6 << 20];
    new Random(1).nextBytes(data);
    int[] pauses = {0};
    serveOne(
        valid.owner(),
        socket -> {
          socket.setHighWaterMark(1);
          socket.onDrain(socket::resume);
          socket.read(
              chunk -> {
                if (!socket.write(chunk)) {
                  pauses[0]++;
                  socket.pause();
                }
              },
              socket::end);
        });
    TlsSocket client = connect("localhost", valid.trusting());
    client.write(ByteBuffer.wrap(data));
    client.shutdown((error, nothing) -> assertThat(error).isNull());
    loop.run();

    assertThat(received.toByteArray()).isEqualTo(data);
    assertThat(pauses[0]).isPositive();
    assertThat(clientErrors).isEmpty();
  }

  @Test
  void httpsIsServedAndOnlyATrustedServerIsAsked() {
    HttpServer web = HttpServer.create(loop, exchange -> exchange.send("secret"));
    URI uri = URI.create("https://localhost:" + web.listen(ANY_PORT, valid.owner()).getPort());
    List<Object> answers = new ArrayList<>();
    for (TlsOptions trust : List.of(valid.trusting(), expired.trusting())) {
      HttpClient.create(loop, HttpLimits.DEFAULT, trust)
          .request("GET", uri)
          .sendForText(
              (error, reply) -> {
                answers.add(error == null ? reply.body() : error.code());
                loop.stop();
              });
      loop.run();
    }
    assertThat(answers).containsExactly("secret", ErrorCode.EPROTO);
  }

  @Test
  void whatArrivesWithTheHandshakeWaitsForAReader() throws IOException {
    serveOne(valid.owner(), socket -> loop.setImmediate(() -> collect(socket, serverErrors)));
    TlsSocket client = connect("localhost", valid.trusting());
    client.write(UTF_8.encode("early"));
    client.shutdown((error, nothing) -> assertThat(error).isNull());
    loop.run();

    assertThat(received.toString(UTF_8)).isEqualTo("early");
    assertThat(serverErrors).isEmpty();
  }

  @Test
  void bothSidesLearnTheProtocolAndTheName() throws IOException {
    serveOne(
        valid.owner().withApplicationProtocols("h2", "http/1.1"),
        socket -> greet(socket, socket.applicationProtocol() + " " + socket.serverName()));
    TlsSocket client =
        connect("localhost", valid.trusting().withApplicationProtocols("smtp", "http/1.1"));
    loop.run();

    assertThat(received.toString(UTF_8)).isEqualTo("http/1.1 localhost");
    assertThat(client.applicationProtocol()).isEqualTo("http/1.1");
  }

  @Test
  void aWrongHostNameIsRefusedBeforeAnyDataIsSent() throws IOException {
    assertRefused(valid.owner(), "other.test", valid.trusting());
    assertThat(clientErrors.get(0)).hasMessageContaining("other.test");
  }

  @Test
  void anExpiredCertificateIsRefusedEvenIfItIsTrusted() throws IOException {
    assertRefused(expired.owner(), "localhost", expired.trusting());
    assertThat(clientErrors.get(0)).hasCauseInstanceOf(CertificateExpiredException.class);
  }

  @Test
  void aSmallKeyIsRefusedEvenIfItIsTrusted() throws Exception {
    connect(
        named("localhost", opensslServer("-cipher DEFAULT@SECLEVEL=0", small)), small.trusting());
    loop.run();

    assertThat(clientErrors).singleElement().asString().contains("EPROTO", "too small");
  }

  @ParameterizedTest
  @CsvSource({
    "my_host.gyre.test, 0",
    "localhost., 0",
    "my_host.other.test, 1",
    "a.b_c.gyre.test, 1"
  })
  void aNameMayHaveAnUnderscoreOrAFinalDot(String host, int errors) throws Exception {
    connect(named(host, opensslServer("-tls1_3", valid)), valid.trusting())
        .write(UTF_8.encode("GET / HTTP/1.0\r\n\r\n"));
    loop.run();

    assertThat(clientErrors).hasSize(errors);
    assertThat(received.size() == 0).isEqualTo(errors > 0);
  }

  @Test
  void inTls12AReplyMayFollowThePeersEnd() throws Exception {
    serveOne(
        valid.owner(),
        socket -> socket.read(data -> {}, () -> loop.setImmediate(() -> greet(socket, "answer"))));
    FutureTask<String> reply =
        withTls12Client(
            client -> {
              client.shutdownOutput();
              return new String(client.getInputStream().readAllBytes(), UTF_8);
            });
    loop.run();

    assertThat(reply.get()).isEqualTo("answer");
  }

  @Test
  void aClientThatKeepsRenegotiatingIsDropped() throws Exception {
    serveOne(
        valid.owner(),
        socket -> {
          socket.onError(
              error -> {
                serverErrors.add(error);
                socket.close();
              });
          socket.read(socket::write, socket::close);
        });
    FutureTask<Integer> served =
        withTls12Client(
            client -> {
              for (int count = 0; count < 9; count++) {
                SSLSession session = client.getSession();
                session.invalidate();
                client.startHandshake();
                // The new handshake advances only while the client reads.
                while (client.getSession().equals(session)) {
                  if (!echoes(client)) {
                    return count;
                  }
                }
              }
              return 9;
            });
    loop.run();

    assertThat(served.get()).isEqualTo(3);
    assertThat(serverErrors).singleElement().asString().contains("renegotiates too often");
  }

  private static boolean echoes(SSLSocket client) {
    try {
      client.getOutputStream().write(1);
      return client.getInputStream().read() == 1;
    } catch (IOException dropped) {
      return false;
    }
  }

  private interface Conversation<T> {
    T hold(SSLSocket client) throws IOException;
  }

  private <T> FutureTask<T> withTls12Client(Conversation<T> conversation) {
    InetSocketAddress address = server.localAddress();
    FutureTask<T> outcome =
        new FutureTask<>(
            () -> {
              try (var client = (SSLSocket) valid.context().getSocketFactory().createSocket()) {
                client.setEnabledProtocols(new String[] {"TLSv1.2"});
                client.connect(address);
                client.startHandshake();
                return conversation.hold(client);
              }
            });
    new Thread(outcome).start();
    return outcome;
  }

  @Test
  void anUnknownAuthorityIsRefusedByDefault() throws IOException {
    assertRefused(valid.owner(), "localhost", TlsOptions.defaults());
    assertThat(serverErrors).extracting(SystemException::code).containsExactly(ErrorCode.EPROTO);
  }

  @Test
  void aServerThatRequiresACertificateAdmitsOnlyAClientWithOne() throws IOException {
    TlsOptions demanding = valid.owner().withClientCertificateRequired();
    serveOne(demanding, socket -> greet(socket, "anyone"));
    connect("localhost", valid.trusting());
    loop.run();
    assertThat(serverErrors).extracting(SystemException::code).containsExactly(ErrorCode.EPROTO);

    serveOne(demanding, socket -> greet(socket, "member"));
    connect("localhost", valid.owner());
    loop.run();
    assertThat(received.toString(UTF_8)).isEqualTo("member");
  }

  @Test
  void aSilentClientIsDropped() {
    serveOne(valid.owner(), TlsSocket::close);
    server.setHandshakeTimeout(Duration.ofMillis(1));
    TcpSocket client = TcpSocket.create(loop);
    client.connect(
        server.localAddress(), (error, nothing) -> client.read(data -> {}, client::close));
    loop.run();

    assertThat(serverErrors).extracting(SystemException::code).containsExactly(ErrorCode.ETIMEDOUT);
  }

  @Test
  void opensslConnectsToTheServer() throws Exception {
    serveOne(valid.owner(), socket -> greet(socket, "from Gyre\n"));
    String address = "127.0.0.1:" + server.localAddress().getPort();
    startOpenssl(
        "s_client -quiet -verify_return_error -verify_hostname localhost -connect "
            + address
            + " -CAfile",
        valid);
    loop.run();

    assertThat(openssl.inputReader(UTF_8).lines()).contains("from Gyre");
    assertThat(openssl.waitFor()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"-tls1_2, TLSv1.2", "-tls1_3, TLSv1.3"})
  void theClientConnectsToOpenssl(String option, String version) throws Exception {
    TlsSocket client = connect(named("localhost", opensslServer(option, valid)), valid.trusting());
    client.write(UTF_8.encode("GET / HTTP/1.0\r\n\r\n"));
    loop.run();
    assertThat(received.toString(UTF_8)).startsWith("HTTP/1.0 200 ok").contains("</HTML>");
    assertThat(client.session().getProtocol()).isEqualTo(version);
  }

  @Test
  void opensslUnderAWrongNameIsRefused() throws Exception {
    connect(named("other.test", opensslServer("-tls1_3", valid)), valid.trusting());
    loop.run();
    assertThat(clientErrors).singleElement().asString().contains("EPROTO", "other.test");
  }

  @Test
  void opensslWithAnExpiredCertificateIsRefused() throws Exception {
    connect(named("localhost", opensslServer("-tls1_2", expired)), expired.trusting());
    loop.run();
    assertThat(clientErrors)
        .extracting(Throwable::getCause)
        .singleElement()
        .isInstanceOf(CertificateExpiredException.class);
  }

  /** Returns its port. */
  private int opensslServer(String option, TestIdentity identity) throws IOException {
    startOpenssl("s_server " + option + " -www -naccept 1 -accept 127.0.0.1:0 -cert", identity);
    String ready =
        openssl
            .inputReader(UTF_8)
            .lines()
            .filter(line -> line.startsWith("ACCEPT"))
            .findFirst()
            .orElseThrow();
    return Integer.parseInt(ready.substring(ready.lastIndexOf(':') + 1));
  }

  private void assertRefused(TlsOptions serving, String host, TlsOptions connecting)
      throws IOException {
    serveOne(serving, socket -> collect(socket, serverErrors));
    connect(host, connecting).write(UTF_8.encode("secret"));
    loop.run();

    assertThat(clientErrors).extracting(SystemException::code).containsExactly(ErrorCode.EPROTO);
    assertThat(received.size()).isZero();
  }

  private void startOpenssl(String arguments, TestIdentity identity) throws IOException {
    List<String> command = new ArrayList<>(List.of(("openssl " + arguments).split(" ", -1)));
    command.add(identity.pem().toString());
    openssl = new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private void serveOne(TlsOptions options, Consumer<TlsSocket> onConnection) {
    server = TlsServer.listen(loop, ANY_PORT, options, onConnection.andThen(any -> server.close()));
    server.onHandshakeError(
        error -> {
          serverErrors.add(error);
          server.close();
        });
  }

  private static void greet(TlsSocket socket, String greeting) {
    socket.write(UTF_8.encode(greeting));
    socket.end();
  }

  /** The loopback address under any name, with no look-up. */
  private static InetSocketAddress named(String host, int port) throws IOException {
    return new InetSocketAddress(InetAddress.getByAddress(host, new byte[] {127, 0, 0, 1}), port);
  }

  private TlsSocket connect(String host, TlsOptions options) throws IOException {
    return connect(named(host, server.localAddress().getPort()), options);
  }

  private TlsSocket connect(InetSocketAddress address, TlsOptions options) {
    TlsSocket client = TlsSocket.create(loop, options);
    client.setNoDelay(true);
    return client.connect(
        address,
        (error, nothing) -> {
          if (error == null) {
            collect(client, clientErrors);
          } else {
            clientErrors.add(error);
            client.close();
          }
        });
  }

  private void collect(TlsSocket socket, List<SystemException> errors) {
    socket.onError(
        error -> {
          errors.add(error);
          socket.close();
        });
    socket.read(
        data -> {
          byte[] bytes = new byte[data.remaining()];
          data.get(bytes);
          received.writeBytes(bytes);
        },
        socket::close);
  }
}
