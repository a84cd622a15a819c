package dev.gyre.cli.play;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayServerTest {
  private final PlayServer server = new PlayServer(0, Shared.PLAYGROUND);
  private final String root = server.address().getPath();
  private final String ownHost = "Host: " + server.address().getAuthority();

  PlayServerTest() throws IOException {}

  @AfterEach
  void stop() {
    server.close();
  }

  /** By hand, since Java's clients will not send a Host of the caller's choosing. */
  private String send(String request, String body, String... headers) throws IOException {
    try (Socket socket = new Socket(server.address().getHost(), server.address().getPort())) {
      String head = request + " HTTP/1.0\r\nContent-Length: " + body.length() + "\r\n";
      for (String header : headers) {
        head += header + "\r\n";
      }
      socket.getOutputStream().write((head + "\r\n" + body).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private String run(String... headers) throws IOException {
    return send("POST " + root + "run/node24/js", "console.log(6 * 7)", headers);
  }

  @Test
  void itsOwnPageMayRunAProgram() throws IOException {
    assertThat(run(ownHost, "Origin: http://" + server.address().getAuthority()))
        .startsWith("HTTP/1.1 200")
        .contains("\"text\":\"42\"");
  }

  @Test
  void eachServerHasALongTokenOfItsOwn() throws IOException {
    try (PlayServer other = new PlayServer(0, Shared.PLAYGROUND)) {
      assertThat(other.address().getPath()).matches("/[0-9a-f]{32}/").isNotEqualTo(root);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /",
        "GET /play.js",
        "POST /run/node24/js",
        "POST /00000000000000000000000000000000/run/node24/js"
      })
  void aRequestWithoutTheTokenIsRefused(String request) throws IOException {
    assertThat(send(request, "", ownHost)).startsWith("HTTP/1.1 403").doesNotContain(root);
  }

  @Test
  void aForeignOrMissingHostIsRefused() throws IOException {
    assertThat(
            new String[] {
              run("Host: example.test:" + server.address().getPort()), run("Host: 127.0.0.1"), run()
            })
        .allMatch(reply -> reply.startsWith("HTTP/1.1 403") && reply.contains("the Host is not"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://example.test", "http://127.0.0.1", "null"})
  void aForeignOriginIsRefused(String origin) throws IOException {
    assertThat(run(ownHost, "Origin: " + origin)).startsWith("HTTP/1.1 403").contains("Origin");
  }

  @Test
  void onlyThePlaygroundsOwnFilesAreServed() throws IOException {
    assertThat(send("GET " + root + "course.js", "", ownHost)).contains("setImmediate");
    assertThat(send("GET " + root + "../play/course.js", "", ownHost)).startsWith("HTTP/1.1 404");
  }

  @Test
  void anOverlongProgramIsRefused() throws IOException {
    assertThat(send("POST " + root + "run/node24/js", ";".repeat(64 * 1024 + 1), ownHost))
        .startsWith("HTTP/1.1 413")
        .endsWith("longer than 64 KiB.");
  }
}
