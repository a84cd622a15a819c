package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.Programs.Outcome;
import org.junit.jupiter.api.Test;

/** Where Gyre keeps to RFC 9112 and the Fetch standard although Node does not. */
class HttpStrictnessTest {
  private static final String HELPERS =
      """
      const { once } = require('events');
      const http = require('http');
      const net = require('net');
      const { text } = require('stream/consumers');
      async function listen(server) {
        await once(server.listen(0, '127.0.0.1').unref(), 'listening');
        return `http://127.0.0.1:${server.address().port}/`;
      }
      const answering = (bytes) =>
        listen(net.createServer((socket) => socket.unref().on('data', () => socket.write(bytes))));
      const outcome = (pending) => pending.then((response) => response.text()).catch((error) => error.cause.message);
      """;

  private static void assertPrints(String program, String expected) {
    assertThat(Programs.run(HELPERS + "(async () => {" + program + "})()"))
        .isEqualTo(new Outcome(expected, "", 0));
  }

  @Test
  void aConnectionThatIsOutOfStepIsNotUsedAgain() {
    assertPrints(
        """
        for (const bytes of [
          'HTTP/1.1 200 OK\\r\\nContent-Length: 1\\r\\n\\r\\na',
          'HTTP/1.1 200 OK\\r\\nContent-Length: 1\\r\\n\\r\\naHTTP/1.1 200 OK\\r\\nX: ',
          'HTTP/1.0 200 OK\\r\\nConnection: keep-alive\\r\\nTransfer-Encoding: chunked\\r\\n\\r\\n0\\r\\n\\r\\n',
        ]) {
          const url = await answering(bytes);
          await once(http.get(url, (response) => response.resume()), 'close');
          const second = http.get(url, (response) => response.resume());
          await once(second, 'close');
          console.log(second.reusedSocket);
        }
        """,
        "true\nfalse\nfalse\n");
  }

  @Test
  void aServerReadsNoRequestAfterAChunkedOneInHttp10() {
    assertPrints(
        """
        const url = await listen(http.createServer((request, response) => {
          console.log(request.url);
          response.end();
        }));
        await text(net.connect(new URL(url).port, '127.0.0.1').end(
          'POST /first HTTP/1.0\\r\\nConnection: keep-alive\\r\\nTransfer-Encoding: chunked\\r\\n\\r\\n0\\r\\n\\r\\n' +
          'GET /second HTTP/1.0\\r\\n\\r\\n'));
        """,
        "/first\n");
  }

  @Test
  void whatRestrictsAFetchTakesEffect() {
    assertPrints(
        """
        const url = await answering('HTTP/1.1 200 OK\\r\\nContent-Length: 1\\r\\n\\r\\na');
        console.log(await outcome(fetch(url, { mode: 'same-origin', cache: 'only-if-cached' })));
        console.log(await outcome(fetch(url, { integrity: 'SHA256-AAAA' })));
        try {
          new http.Agent({ proxyEnv: { HTTP_PROXY: 'socks5://user:word@127.0.0.1' } });
        } catch (error) {
          console.log(error.message);
        }
        """,
        "only if cached\nintegrity mismatch\nHTTP_PROXY must be an http:// or https:// URL\n");
  }
}
