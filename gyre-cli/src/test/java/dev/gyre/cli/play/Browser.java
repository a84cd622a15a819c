package dev.gyre.cli.play;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.security.auth.module.UnixSystem;
import dev.gyre.cli.Traced;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium, driven by WebDriver. Finding an element waits until it is there. */
final class Browser implements AutoCloseable {
  static final String LEFT = "\uE012";
  static final String RIGHT = "\uE014";
  static final String HOME = "\uE011";
  static final String END = "\uE010";
  static final String SHIFT = "\uE008";
  static final String CONTROL_ENTER = "\uE009\uE007";

  private static final Pattern STARTED = Pattern.compile("successfully on port (\\d+)");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private String session;

  static Optional<Path> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  Browser(Path chromium, Path chromedriver) throws IOException {
    driver =
        new ProcessBuilder(chromedriver.toString(), "--port=0")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      session = "http://127.0.0.1:" + readPort(driver.inputReader()) + "/session";
      Map<String, ?> capabilities =
          Map.of(
              "timeouts",
                  Map.of(
                      "implicit", Traced.PATIENCE.toMillis(), "script", Traced.PATIENCE.toMillis()),
              "goog:loggingPrefs", Map.of("browser", "SEVERE"),
              "goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags()));
      JsonNode opened = post("", Map.of("capabilities", Map.of("alwaysMatch", capabilities)));
      session += "/" + opened.get("sessionId").asText();
    } catch (RuntimeException e) {
      driver.destroy();
      throw e;
    }
  }

  private static List<String> flags() {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--window-size=1280,900",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync"));
    if (new UnixSystem().getUid() == 0) {
      flags.add("--no-sandbox"); // Chromium will not start as root without it.
    }
    return flags;
  }

  private static String readPort(BufferedReader log) {
    return log.lines()
        .map(STARTED::matcher)
        .filter(Matcher::find)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("chromedriver did not start"))
        .group(1);
  }

  void open(URI address) {
    post("/url", Map.of("url", address.toString()));
  }

  void await(String selector) {
    find(selector);
  }

  void click(String selector) {
    post(pathOf(selector) + "/click", Map.of());
  }

  void type(String selector, String keys) {
    post(pathOf(selector) + "/value", Map.of("text", keys));
  }

  void enterFrame(String selector) {
    post("/frame", Map.of("id", find(selector)));
  }

  void leaveFrame() {
    post("/frame", Collections.singletonMap("id", null));
  }

  void reload() {
    post("/refresh", Map.of());
  }

  void back() {
    post("/back", Map.of());
  }

  void downloadTo(Path folder) {
    devTools(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", folder.toString()));
  }

  /** Lays pages out as on a screen of this size that prefers this colour scheme. */
  void emulate(int width, int height, String colorScheme) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    devTools(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
  }

  JsonNode evaluate(String expression, Object... arguments) {
    return post("/execute/sync", Map.of("script", "return " + expression, "args", arguments));
  }

  List<String> texts(String selector) {
    return evaluate(
            "[...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector)
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  String text(String selector) {
    return String.join("\n", texts(selector));
  }

  /** The errors on the console since the last call. */
  List<String> errors() {
    return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
  }

  @Override
  public void close() {
    try (http) {
      send(HttpRequest.newBuilder(URI.create(session)).DELETE());
    } finally {
      driver.destroy();
    }
  }

  private void devTools(String command, Map<String, ?> parameters) {
    post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  private JsonNode find(String selector) {
    return post("/element", Map.of("using", "css selector", "value", selector));
  }

  private String pathOf(String selector) {
    return "/element/" + find(selector).elements().next().asText();
  }

  private JsonNode post(String path, Map<String, ?> body) {
    return send(
        HttpRequest.newBuilder(URI.create(session + path))
            .POST(HttpRequest.BodyPublishers.ofString(Traced.JSON.valueToTree(body).toString())));
  }

  private JsonNode send(HttpRequest.Builder request) {
    HttpResponse<String> reply =
        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    if (reply.statusCode() != 200) {
      throw new IllegalStateException(reply.body());
    }
    try {
      return Traced.JSON.readTree(reply.body()).get("value");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
