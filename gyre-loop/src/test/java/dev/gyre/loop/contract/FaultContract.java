package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.TcpSocket;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Many loopback connections at once, some ill-behaved, to a server that has run out of descriptors.
 * {@code -Dgyre.connections=10000} is the full size.
 */
@EnabledOnOs(OS.LINUX)
abstract class FaultContract extends LoopFixture {

  private static final int CONNECTIONS = Integer.getInteger("gyre.connections", 1_000);

  /** They wait in the backlog until the server has descriptors again. */
  private static final int LATECOMERS = 10;

  private static final int CLIENTS = CONNECTIONS + LATECOMERS;
  private static final int CONNECTING_AT_ONCE = 200;

  private final List<TcpSocket> clients = new ArrayList<>();
  private Process server;
  private InetSocketAddress address;
  private int greeted;
  private int finished;
  private int intact;

  FaultContract(BackendContract contract) {
    super(contract);
  }

  @AfterEach
  void endServer() throws IOException {
    if (server != null) {
      server.destroyForcibly();
      server.getOutputStream().close();
      server.getInputStream().close();
    }
  }

  @Test
  void healthyConnectionsLoseNothingAndTheServerNeitherSpinsNorLeaks() throws Exception {
    BufferedReader report = startServer();
    address = new InetSocketAddress(ANY_PORT.getAddress(), Integer.parseInt(report.readLine()));
    TcpSocket deaf = TcpSocket.create(loop).connect(address, MUST_SUCCEED);
    deaf.write(ByteBuffer.allocate(64 << 20), noting("deaf"));
    for (int i = 0; i < CONNECTING_AT_ONCE; i++) {
      connectNext();
    }
    runUntil(() -> greeted == CONNECTIONS);
    for (int i = 0; i < LATECOMERS; i++) {
      clients.add(TcpSocket.create(loop).connect(address, MUST_SUCCEED));
    }
    assertThat(report.readLine()).isEqualTo("EMFILE, spun: false");

    for (int number = 0; number < CLIENTS; number++) {
      exchange(clients.get(number), number);
    }
    runUntil(() -> finished == CLIENTS);
    assertThat(intact).isEqualTo(CLIENTS * 9 / 10);
    deaf.close();
    loop.run();
    assertThat(log).containsExactly("close: deaf ECANCELED");
    assertThat(report.lines())
        .containsExactly(
            "thrown: " + CLIENTS / 10,
            "queued past its mark: false",
            "leaked descriptors: false",
            "leaked threads: false");
  }

  private BufferedReader startServer() throws IOException {
    String limited = "ulimit -n " + (CONNECTIONS + 256) + " && exec \"$@\"";
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", limited, "sh"));
    command.addAll(commandFor(StrainedServer.class));
    command.addAll(List.of(String.valueOf(CONNECTIONS + 1), String.valueOf(CLIENTS + 1)));
    server = new ProcessBuilder(command).redirectErrorStream(true).start();
    return server.inputReader(UTF_8);
  }

  /** Each greeting lets one more connect, so that the backlog never overflows. */
  private void connectNext() {
    if (clients.size() < CONNECTIONS) {
      TcpSocket client = TcpSocket.create(loop).connect(address, MUST_SUCCEED);
      clients.add(client);
      client.read(
          greeting -> {
            greeted++;
            connectNext();
          },
          () -> {});
    }
  }

  /** Of every ten, one resets and one makes the server throw. The others half-close at once. */
  private void exchange(TcpSocket client, int number) {
    byte[] message = noise(number % 100 == 7 ? 200_000 + number : 1 + number % 3_000);
    message[0] = number % 10 == 1 ? StrainedServer.POISON : 0;
    client.write(ByteBuffer.wrap(message));
    if (number % 10 == 0) {
      client.read(data -> client.reset(() -> finished++), () -> {});
      return;
    }
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    int greetingBytes = number < CONNECTIONS ? 0 : 1;
    client.shutdown(MUST_SUCCEED);
    client.read(
        data -> received.writeBytes(arrayOf(data)),
        () -> {
          byte[] echo = Arrays.copyOfRange(received.toByteArray(), greetingBytes, received.size());
          intact += Arrays.equals(echo, message) ? 1 : 0;
          client.close(() -> finished++);
        });
  }
}
