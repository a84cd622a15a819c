package dev.gyre.cli.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleException;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Abandoned;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
  private static final Pattern JOB =
      Pattern.compile("(run|glance|explore)/(node24|node10|browser)/(js|mjs)");
  private static final Map<String, String> TYPES =
      Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");

  private record Reply(int status, String type, String body) {
    static Reply text(int status, String text) {
      return new Reply(status, "text/plain", text);
    }
  }

  private final Playground playground;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final String prefix = "/" + newToken() + "/";
  private final Map<String, String> files = Site.files(Course.load(), /* isExported= */ false);

  PlayServer(int port, Playground playground) throws IOException {
    this.playground = playground;
    try {
      server =
          HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
    } catch (BindException e) {
      throw new BindException("cannot listen on port " + port + ": " + e.getMessage());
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
    playground.stop();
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
      exchange.sendResponseHeaders(reply.status, body.length == 0 ? -1 : body.length);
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

  private Reply get(String name) {
    String file = files.get(name);
    String ending = name.substring(name.lastIndexOf('.') + 1);
    return file == null
        ? Reply.text(404, "There is nothing here.")
        : new Reply(200, TYPES.getOrDefault(ending, "text/plain"), file);
  }

  /**
   * Explores the program in the body, or runs it, under the schedule in the query if there is one.
   */
  private Reply post(String name, @Nullable String schedule, InputStream body) throws IOException {
    Matcher job = JOB.matcher(name);
    if (name.equals("stop")) {
      playground.stop();
      return Reply.text(200, "Stopped.");
    } else if (!job.matches()) {
      return Reply.text(404, "There is nothing here.");
    }
    byte[] code = body.readNBytes(LONGEST_PROGRAM_KIB * 1024 + 1);
    if (code.length > LONGEST_PROGRAM_KIB * 1024) {
      return Reply.text(413, "The program is longer than " + LONGEST_PROGRAM_KIB + " KiB.");
    }
    Profile profile = Profile.valueOf(job.group(2).toUpperCase(Locale.ROOT));
    Program program = new Program(new String(code, UTF_8), profile, job.group(3).equals("mjs"));
    try {
      return switch (job.group(1)) {
        case "glance" -> explore(program, Playground.ORDERS_AT_A_GLANCE);
        case "explore" -> explore(program, Playground.MOST_ORDERS);
        default -> run(program, schedule);
      };
    } catch (Halt | ScheduleException refusal) {
      return Reply.text(422, "Gyre could not run this: " + refusal.getMessage());
    } catch (Abandoned stopped) {
      return Reply.text(204, "");
    }
  }

  private Reply explore(Program program, int mostRuns) throws IOException {
    return new Reply(
        200, "application/json", Playground.toJson(playground.explore(program, mostRuns)));
  }

  private Reply run(Program program, @Nullable String schedule) throws IOException {
    if (schedule == null) {
      return Reply.text(200, playground.run(program, TraceFormat.HTML));
    }
    SavedSchedule order = ScheduleText.read(schedule);
    return order.settings().equals(Settings.of(program.profile()))
        ? Reply.text(200, playground.run(program, order, TraceFormat.HTML))
        : Reply.text(422, "That order was found with another profile or other settings.");
  }

  private static String newToken() {
    byte[] token = new byte[16];
    new SecureRandom().nextBytes(token);
    return HexFormat.of().formatHex(token);
  }
}
