package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Framing;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.http.HttpCall;
import dev.gyre.loop.http.HttpClient;
import dev.gyre.loop.http.HttpExchange;
import dev.gyre.loop.http.HttpLimits;
import dev.gyre.loop.http.HttpReply;
import dev.gyre.loop.http.HttpServer;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The HTTP server and client, against each other and against raw bytes. */
abstract class HttpContract extends LoopFixture {
  private static final String GET = "GET / HTTP/1.1\r\nHost: a\r\n\r\n";
  private static final HttpLimits SMALL = HttpLimits.DEFAULT.withSizes(200, 10);

  HttpContract(BackendContract contract) {
    super(contract);
  }

  /** All that a server sends for these bytes and their end, without the lines that never vary. */
  private String answerTo(String request, Consumer<HttpExchange> handler) {
    Ends ends = connect();
    HttpServer.create(loop, SMALL, handler).serve(ends.served());
    ends.client().write(bytes(request));
    ends.client().shutdown(MUST_SUCCEED);
    ByteArrayOutputStream received = collect(ends.client());
    loop.run();
    return received
        .toString(UTF_8)
        .replaceAll(
            "(Date: \\w{3}, \\d\\d \\w{3} [\\d :]{13} GMT|Keep-Alive: timeout=5|Content-Type: text/plain; charset=utf-8)\r\n",
            "")
        .replace("\r\n", "|");
  }

  private static void echoBody(HttpExchange exchange) {
    exchange.readBody(body -> exchange.send(ByteBuffer.wrap(body)));
  }

  @Test
  void pipelinedRequestsAreAnsweredInOrderAndUnreadBodiesDropped() {
    String requests =
        "POST /late?a HTTP/1.1\r\nHost: a\r\nContent-Length: 20\r\n\r\nGET /x HTTP/1.1\r\n\r\n!"
            + "HEAD /head HTTP/1.1\r\nHost: a\r\n\r\nGET /old HTTP/1.0\r\n\r\n"
            + GET;
    String answer =
        answerTo(
            requests,
            exchange -> {
              if (exchange.method().equals("POST")) {
                loop.setImmediate(() -> exchange.status(201).send(exchange.path()));
              } else {
                exchange.send(exchange.target());
              }
            });
    assertThat(answer)
        .isEqualTo(
            "HTTP/1.1 201 Created|Content-Length: 5||/late"
                + "HTTP/1.1 200 OK|Content-Length: 5||"
                + "HTTP/1.1 200 OK|Content-Length: 4|Connection: close||/old");
  }

  @ParameterizedTest
  @CsvSource({
    "GET / HTTP/1.1||, 400",
    "GET / HTTP/1.1|Host: a|Host: b||, 400",
    "GET / HTTP/1.1|Host: a| folded||, 400",
    "GET / HTTP/1.1|Host: a, 400",
    "GET / HTTP/2.0|Host: a||, 505",
    "CONNECT a:1 HTTP/1.1|Host: a||, 501",
    "PUT / HTTP/1.1|Host: a|Expect: more||, 417",
    "PUT / HTTP/1.1|Host: a|Content-Length: 1|Content-Length: 1||a, 400",
    "PUT / HTTP/1.1|Host: a|Content-Length: 1|Transfer-Encoding: chunked||0||, 400",
    "PUT / HTTP/1.1|Host: a|Content-Length: 5||abc, 400",
    "PUT / HTTP/1.1|Host: a|Content-Length: 11||hello world, 413",
    "PUT / HTTP/1.1|Host: a|Transfer-Encoding: chunked||1;LONG|a|0||, 413",
    "GET /LONG HTTP/1.1|Host: a||, 431"
  })
  void aBadRequestGetsOneRefusal(String request, int status) {
    String bytes = request.replace("|", "\r\n").replace("LONG", "x".repeat(17_000));
    assertThat(answerTo(bytes, HttpContract::echoBody))
        .matches("HTTP/1.1 " + status + "[\\w ]+\\|Content-Length: 0\\|Connection: close\\|\\|");
  }

  @Test
  void aClientIsToldToGoOnOnlyIfItsBodyIsWanted() {
    String request =
        "PUT / HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\nhi";
    assertThat(answerTo(request, HttpContract::echoBody))
        .isEqualTo("HTTP/1.1 100 Continue||HTTP/1.1 200 OK|Content-Length: 2||hi");
    assertThat(answerTo(request + GET, exchange -> exchange.status(403).end()))
        .isEqualTo("HTTP/1.1 403 Forbidden|Content-Length: 0|Connection: close||");
  }

  @Test
  void aHandlerThatThrowsGives500OrAReplyThatIsPlainlyCutShort() {
    loop.onUncaughtError(error -> log.add(error.getMessage()));
    assertThat(answerTo(GET + GET, exchange -> exchange.header("Location", "/\r\nSet-Cookie: a")))
        .isEqualTo("HTTP/1.1 500 Internal Server Error|Content-Length: 0|Connection: close||");
    assertThat(
            answerTo(
                GET + GET,
                exchange -> {
                  exchange.length(3).write(bytes("ab"));
                  exchange.end();
                }))
        .isEqualTo("HTTP/1.1 200 OK|Content-Length: 3||ab");
    assertThat(log)
        .containsExactly(
            "The header Location cannot hold the character U+000D",
            "The body has 2 of the 3 bytes announced");
  }

  @Test
  void aLargeBodyStreamsBothWaysWithLittleQueued() {
    HttpServer server =
        HttpServer.create(
            loop,
            exchange -> {
              exchange.onDrain(exchange.body()::resume);
              exchange
                  .body()
                  .read(
                      data -> {
                        assertThat(exchange.socket().queuedBytes()).isLessThan(1 << 20);
                        if (!exchange.write(data)) {
                          exchange.body().pause();
                        }
                      },
                      (error, trailers) -> exchange.end());
            });
    URI uri = uriOf(server.listen(ANY_PORT));
    byte[] sent = noise(8 << 20);
    try (HttpClient client = HttpClient.create(loop)) {
      HttpReply<byte[]> reply =
          resultOf(client.request("PUT", uri).body(ByteBuffer.wrap(sent))::send);
      assertThat(reply.headers().all("transfer-encoding")).containsExactly("chunked");
      assertThat(reply.body()).isEqualTo(sent);
    }
    server.close();
    loop.run();
  }

  @Test
  void aClosedServerFinishesWhatItHasBegun() {
    List<HttpExchange> begun = new ArrayList<>();
    HttpServer server = HttpServer.create(loop, begun::add);
    URI uri = uriOf(server.listen(ANY_PORT)).resolve("/名?a");
    HttpClient.create(loop)
        .request("GET", uri)
        .header("X-Who", "me")
        .sendForText(
            (error, reply) -> log.add(reply.body() + " " + reply.headers().first("connection")));
    runUntil(() -> !begun.isEmpty());
    server.close(() -> log.add("drained"));
    HttpExchange exchange = begun.get(0);
    exchange.send(exchange.target() + " 给 " + exchange.headers().first("x-who"));
    loop.run();
    assertThat(log).containsExactly("/%E5%90%8D?a 给 me close", "drained");
  }

  @Test
  void cancellingACallAbortsItsExchange() {
    HttpServer server =
        HttpServer.create(
            loop,
            exchange -> {
              exchange.onAbort(() -> log.add("aborted"));
              Runnable more = () -> exchange.write(ByteBuffer.allocate(1 << 24));
              exchange.onDrain(more);
              more.run();
            });
    HttpCall call = HttpClient.create(loop).request("GET", uriOf(server.listen(ANY_PORT)));
    call.stream(
        (error, reply) -> {
          reply.body().read(data -> {}, noting("body"));
          call.cancel();
          server.close();
        });
    loop.run();
    assertThat(log).containsExactly("close: body ECANCELED", "aborted");
  }

  /** Each reply answers one request; "X" closes the connection, and "!" marks a new one. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "GET; OKa,OKb; ! a b",
        "GET; HTTP/1.1 103 Early||OKa,OKb; ! a b",
        "GET; OKaOKz,OKb; ! a ! b",
        "GET; OKa,X,OKb; ! a ! b",
        "POST; OKa,X; ! a ECONNRESET",
        "GET; HTTP/1.1 200 OK||aX,OKX; ! a ! ECONNRESET",
        "GET; SSH-2.0,HTTP/1.1 200 OK|Content-Length: 11||hello world; ! EPROTO ! EMSGSIZE"
      })
  void aConnectionIsUsedAgainOnlyIfThatIsSafe(String method, String replies, String expected) {
    List<String> script = new ArrayList<>(List.of(replies.split(",")));
    TcpServer server =
        TcpServer.listen(
            loop,
            ANY_PORT,
            socket -> {
              log.add("!");
              socket.onError(error -> socket.close());
              socket.read(
                  Framing.delimited("\r\n\r\n".getBytes(UTF_8), 200),
                  request -> {
                    String reply =
                        script
                            .remove(0)
                            .replaceAll("OK(?=[a-zX])", "HTTP/1.1 200 OK|Content-Length: 1||");
                    socket.write(bytes(reply.replace("X", "").replace("|", "\r\n")));
                    if (reply.endsWith("X")) {
                      socket.close();
                    }
                  },
                  socket::close);
            });
    URI uri = uriOf(server.localAddress());
    HttpClient client = HttpClient.create(loop, SMALL);
    client
        .request(method, uri)
        .sendForText(
            (error, first) -> {
              log.add(error == null ? first.body() : error.code().name());
              client
                  .request(method, uri)
                  .sendForText(
                      (failure, second) -> {
                        log.add(failure == null ? second.body() : failure.code().name());
                        client.close();
                        server.close();
                      });
            });
    loop.run();
    assertThat(String.join(" ", log)).isEqualTo(expected);
  }

  private static URI uriOf(InetSocketAddress address) {
    return URI.create("http://127.0.0.1:" + address.getPort());
  }
}
