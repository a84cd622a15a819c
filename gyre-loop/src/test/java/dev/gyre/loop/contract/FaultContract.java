package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.Handle;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Many connections, some of them ill-behaved, to one echo server on the loopback. */
abstract class FaultContract extends LoopFixture {
  private static final int CONNECTIONS = Integer.getInteger("gyre.connections", 1_000);

  /** Two descriptors each, so this fits the common hard limit of 4,096. */
  private static final int AT_ONCE = Math.min(CONNECTIONS, 1_500);

  private InetSocketAddress address;
  private int started;
  private int finished;
  private int intact;
  private int thrown;

  FaultContract(String backend) {
    super(backend);
  }

  @Test
  void healthyConnectionsLoseNothingAmongResetsThrowsAndADeafReader() {
    List<TcpSocket> served = new ArrayList<>();
    TcpServer server =
        TcpServer.listen(
            loop,
            ANY_PORT,
            AT_ONCE,
            Set.of(),
            socket -> {
              served.add(socket);
              socket.onError(error -> socket.close());
              echo(socket);
            });
    address = server.localAddress();
    loop.onUncaughtError(
        error -> {
          assertThat(error).isInstanceOf(ArithmeticException.class);
          thrown++;
        });
    TcpSocket deaf = TcpSocket.create(loop).connect(address, MUST_SUCCEED);
    deaf.write(ByteBuffer.allocate(64 << 20), noting("deaf"));
    runUntil(() -> !served.isEmpty());
    for (int i = 0; i < AT_ONCE; i++) {
      startNext();
    }
    runUntil(() -> finished == CONNECTIONS);
    assertThat(intact).isEqualTo(CONNECTIONS * 9 / 10);
    assertThat(thrown).isEqualTo(CONNECTIONS / 10);
    assertThat(served.get(0).queuedBytes()).as("held for the deaf reader").isLessThan(256 << 10);

    runUntil(() -> served.size() == CONNECTIONS + 1 && loop.openHandles().size() == 3);
    int turnsBefore = turns;
    loop.setTimeout(Duration.ofMillis(50), loop::stop);
    loop.run();
    assertThat(turns - turnsBefore).as("turns with only blocked sockets").isLessThan(200);
    loop.openHandles().forEach(Handle::close);
    loop.run();
    assertThat(log).containsExactly("close: deaf ECANCELED");
  }

  private void startNext() {
    if (started == CONNECTIONS) {
      return;
    }
    int number = started++;
    byte[] message = noise(number % 100 == 7 ? 200_000 + number : 1 + number % 3_000);
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    TcpSocket client = TcpSocket.create(loop).connect(address, MUST_SUCCEED);
    client.write(ByteBuffer.wrap(message));
    if (number % 10 == 0) {
      client.read(data -> client.reset(this::finish), () -> {});
      return;
    }
    client.shutdown(MUST_SUCCEED);
    client.read(
        data -> {
          boolean isFirst = received.size() == 0;
          received.writeBytes(arrayOf(data));
          if (isFirst && number % 10 == 1) {
            throw new ArithmeticException();
          }
        },
        () -> {
          intact += Arrays.equals(received.toByteArray(), message) ? 1 : 0;
          client.close(this::finish);
        });
  }

  private void finish() {
    finished++;
    startNext();
  }

  /** In a process of its own, as the limit is the whole JVM's. */
  @Test
  void aServerOutOfDescriptorsWaitsAndThenAcceptsEveryone() throws Exception {
    assumeTrue(Files.exists(Path.of("/bin/sh")), "Lowering the limit takes a shell");
    Process process =
        new ProcessBuilder(
                "/bin/sh",
                "-c",
                "ulimit -n 256 && exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Exhaustion.class.getName(),
                backend)
            .redirectErrorStream(true)
            .start();
    try (InputStream output = process.getInputStream()) {
      process.getOutputStream().close();
      assertThat(process.waitFor(100, TimeUnit.SECONDS)).isTrue();
      assertThat(new String(output.readAllBytes(), UTF_8))
          .isEqualToIgnoringWhitespace("EMFILE EMFILE EMFILE spun=false accepted=5");
    } finally {
      process.destroyForcibly();
    }
  }
}
