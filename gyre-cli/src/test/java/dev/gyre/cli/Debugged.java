package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.engine.Engines;
import dev.gyre.engine.Feature;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program in this JVM, and a debugger's connection to it. */
@SuppressWarnings("JdkObsolete") // The output is shared between threads.
final class Debugged implements AutoCloseable, WebSocket.Listener {
  final StringBuffer stdout = new StringBuffer();
  final StringBuffer stderr = new StringBuffer();
  private final CompletableFuture<URI> url = new CompletableFuture<>();
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final StringBuilder part = new StringBuilder();
  private final HttpClient http = HttpClient.newHttpClient();
  private final NodeInstance node;
  private final CompletableFuture<Integer> exit;
  private WebSocket socket;
  private int lastId;

  static void assumeAnInspector() {
    assumeTrue(
        Engines.installed().stream()
            .anyMatch(it -> it.features().contains(Feature.INSPECTOR) && it.obstacle() == null));
  }

  Debugged(Path file, String... flags) {
    this(file, options -> {}, flags);
  }

  Debugged(Path file, Consumer<NodeOptions> adjust, String... flags) {
    NodeOptions options =
        Launch.options(
                new Invocation(List.of(flags), List.of(file.toString())), EventLoop.builder())
            .engine(null)
            .workingDirectory(file.getParent().toString())
            .stdio(
                (fd, bytes) -> {
                  (fd == 1 ? stdout : stderr).append(UTF_8.decode(bytes));
                  Matcher address = Pattern.compile("ws://\\S+").matcher(stderr.toString());
                  if (address.find()) {
                    url.complete(URI.create(address.group()));
                  }
                });
    adjust.accept(options);
    node = new NodeInstance(options);
    exit = node.start();
  }

  URI url() {
    return url.orTimeout(Traced.PATIENCE.toSeconds(), SECONDS).join();
  }

  void attach() throws InterruptedException {
    socket = http.newWebSocketBuilder().buildAsync(url(), this).join();
    call("Runtime.enable", "");
    call("Debugger.enable", "");
  }

  /** Single quotes in the parameters stand for double ones. Each goes in two frames. */
  String call(String method, String parameters) throws InterruptedException {
    String start = "{\"id\":" + ++lastId + ",";
    socket.sendText(start, false).join();
    String rest = "'method':'%s','params':{%s}}".formatted(method, parameters);
    socket.sendText(rest.replace('\'', '"'), true).join();
    return await(start);
  }

  /** Passes over the messages before the first that has this text. */
  String await(String text) throws InterruptedException {
    while (true) {
      String next = messages.poll(Traced.PATIENCE.toSeconds(), SECONDS);
      if (Objects.requireNonNull(next, () -> "Nothing had " + text + "\n" + stderr)
          .contains(text)) {
        return next;
      }
    }
  }

  /** Gives the answer to an expression in the innermost frame of a pause. */
  String evaluate(String pause, String expression) throws InterruptedException {
    String frame = pause.replaceFirst("(?s).*?\"callFrameId\":\"([^\"]+).*", "$1");
    return call(
        "Debugger.evaluateOnCallFrame",
        "'callFrameId':'%s','expression':'%s'".formatted(frame, expression));
  }

  int detachAndFinish() {
    socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join();
    return finish();
  }

  int finish() {
    return exit.orTimeout(Traced.PATIENCE.toSeconds(), SECONDS).join();
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean isLast) {
    part.append(text);
    if (isLast) {
      messages.add(part.toString());
      part.setLength(0);
    }
    from.request(1);
    return null;
  }

  /** Also shows that a program can be ended while it waits for a debugger. */
  @Override
  public void close() {
    node.terminate(1);
    finish();
    http.shutdownNow();
  }
}
