package dev.gyre.cli.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.ScheduleException;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The playground's web server. It runs what it is sent, so it answers only requests that know its
 * token, name it as their host (against DNS rebinding), and come from no other page.
 */
final class PlayServer implements AutoCloseable {
  private static final int LONGEST_PROGRAM_KIB = 64;
  private static final int PAGES_KEPT = 4;
  private static final Pattern RUN =
      Pattern.compile("(run|explore)/(node24|node10|browser)/(js|mjs)");
  private static final Pattern FILE =
      Pattern.compile("(?:puzzles/)?[a-z0-9-]+\\.(html|css|json|m?js)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html",
          "css", "text/css",
          "json", "application/json",
          "js", "text/javascript",
          "mjs", "text/javascript");

  private record Reply(int status, String type, String body) {
    static Reply text(int status, String text) {
      return new Reply(status, "text/plain", text);
    }
  }

  private final Playground playground;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final String prefix = "/" + newToken() + "/";
  private final SequencedMap<String, String> pages = new LinkedHashMap<>();
  private long runs;

  PlayServer(int port, Playground playground) throws IOException {
    this.playground = playground;
    try {
      server =
          HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
    } catch (BindException e) {
      throw new IOException("cannot listen on port " + port + ": " + e.getMessage(), e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  /** The address to open, whose path is the token. */
  URI address() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + prefix);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.close();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply;
      try {
        reply = answer(exchange);
      } catch (IOException | RuntimeException e) {
        reply = Reply.text(500, "Gyre could not run this: " + e);
      }
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type + "; charset=utf-8");
      headers.set("Cache-Control", "no-store");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Referrer-Policy", "same-origin");
      headers.set("Content-Security-Policy", "frame-ancestors 'self'");
      byte[] body = reply.body.getBytes(UTF_8);
      exchange.sendResponseHeaders(reply.status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getRequestHeaders();
    List<String> host = headers.getOrDefault("Host", List.of());
    List<String> origin = headers.getOrDefault("Origin", List.of());
    String path = exchange.getRequestURI().getRawPath();
    if (host.size() != 1 || !isOwnHost(host.getFirst())) {
      return Reply.text(403, "Refused: the Host is not this playground.");
    } else if (!origin.stream().allMatch(("http://" + host.getFirst())::equals)) {
      return Reply.text(403, "Refused: the Origin is not this playground.");
    } else if (!startsWithToken(path)) {
      return Reply.text(403, "Refused: open the whole address that \"gyre play\" printed.");
    }
    String name = path.substring(prefix.length());
    return switch (exchange.getRequestMethod()) {
      case "GET" -> get(name.isEmpty() ? "index.html" : name);
      case "POST" -> post(name, exchange.getRequestURI().getQuery(), exchange.getRequestBody());
      default -> Reply.text(405, "Only GET and POST are served.");
    };
  }

  private boolean isOwnHost(String host) {
    int port = server.getAddress().getPort();
    return host.equals("127.0.0.1:" + port) || host.equals("localhost:" + port);
  }

  private boolean startsWithToken(String path) {
    String start = path.substring(0, Math.min(path.length(), prefix.length()));
    return MessageDigest.isEqual(start.getBytes(UTF_8), prefix.getBytes(UTF_8));
  }

  private Reply get(String name) throws IOException {
    synchronized (pages) {
      String page = pages.get(name);
      if (page != null) {
        return new Reply(200, "text/html", page);
      }
    }
    Matcher file = FILE.matcher(name);
    try (InputStream in = file.matches() ? getClass().getResourceAsStream(name) : null) {
      return in == null
          ? Reply.text(404, "There is nothing here.")
          : new Reply(
              200,
              TYPES.getOrDefault(file.group(1), "text/plain"),
              new String(in.readAllBytes(), UTF_8));
    }
  }

  /**
   * Explores the program in the body, or runs it, under the schedule in the query if there is one.
   */
  private Reply post(String name, @Nullable String schedule, InputStream body) throws IOException {
    Matcher run = RUN.matcher(name);
    if (!run.matches()) {
      return Reply.text(404, "There is nothing here.");
    }
    byte[] code = body.readNBytes(LONGEST_PROGRAM_KIB * 1024 + 1);
    if (code.length > LONGEST_PROGRAM_KIB * 1024) {
      return Reply.text(413, "The program is longer than " + LONGEST_PROGRAM_KIB + " KiB.");
    }
    Profile profile = Profile.valueOf(run.group(2).toUpperCase(Locale.ROOT));
    boolean module = run.group(3).equals("mjs");
    String text = new String(code, UTF_8);
    try {
      if (run.group(1).equals("explore")) {
        return new Reply(200, "application/json", playground.explore(text, profile, module));
      }
      return keep(
          schedule == null
              ? playground.run(text, profile, module, TraceFormat.HTML)
              : playground.replay(text, ScheduleText.read(schedule), module));
    } catch (Halt | ScheduleException refusal) {
      return Reply.text(422, "Gyre could not run this: " + refusal.getMessage());
    }
  }

  /** Answers with the address of the page. */
  private Reply keep(String page) {
    synchronized (pages) {
      runs++;
      pages.put("trace/" + runs, page);
      if (pages.size() > PAGES_KEPT) {
        pages.pollFirstEntry();
      }
      return Reply.text(200, pages.lastEntry().getKey());
    }
  }

  private static String newToken() {
    byte[] token = new byte[16];
    new SecureRandom().nextBytes(token);
    return HexFormat.of().formatHex(token);
  }
}
