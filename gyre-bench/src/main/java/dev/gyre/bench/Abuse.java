package dev.gyre.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.random.RandomGenerator;

/** What a bad client does with its connection. */
enum Abuse {
  /** Never finishes its header, and waits to be thrown out. */
  SLOW,
  OVERSIZED,
  MALFORMED,
  /** Resets the connection partway through a body. */
  VANISHING,
  /** Sends a large body and reads none of the echo. */
  DEAF;

  private static final String POST = "POST / HTTP/1.1\r\nHost: a\r\n";
  private static final List<String> NONSENSE =
      List.of(
          "\0\1\2 not HTTP\r\n\r\n",
          POST + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
          POST + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nab",
          POST + "Transfer-Encoding: chunked\r\n\r\nzz\r\n",
          POST + "No colon\r\n\r\n");

  void commit(Socket socket, RandomGenerator random) throws IOException {
    String text =
        switch (this) {
          case SLOW -> POST + "X-Slow: ";
          case OVERSIZED -> POST + "X-Large: " + "a".repeat(100_000) + "\r\n\r\n";
          case MALFORMED -> NONSENSE.get(random.nextInt(NONSENSE.size()));
          case VANISHING ->
              POST + "Content-Length: 9999\r\n\r\n" + "a".repeat(random.nextInt(9999));
          case DEAF -> POST + "Content-Length: 99000000\r\n\r\n" + "a".repeat(20_000_000);
        };
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    if (this == VANISHING) {
      socket.setSoLinger(true, 0);
    } else {
      socket.getInputStream().readAllBytes();
    }
  }
}
