package dev.gyre.node.binding.inspector.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a debugger reads to find the program.
 *
 * @param id the path of the WebSocket, which a web page cannot guess
 * @param description a JSON object with the program's title, type and URL
 * @param version a JSON object for {@code /json/version}
 * @param protocol the file that describes the protocol
 */
public record Pages(String id, String description, String version, Path protocol) {
  private static final String BYTE = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

  /** Browsers let a page reach the unspecified address, which the system takes for loopback. */
  private static final Pattern TRUSTED_HOST =
      Pattern.compile(
          "(?:localhost|(?!0\\.)(?:%1$s\\.){3}%1$s|\\[(?![0:.]*])[0-9a-f]*:[0-9a-f:.]+])(?::\\d+)?"
              .formatted(BYTE),
          Pattern.CASE_INSENSITIVE);

  /** Any other name could be one that a web page has pointed at this machine. */
  static boolean isTrusted(String host) {
    return TRUSTED_HOST.matcher(host).matches();
  }

  /** Null if there is no such page. {@code host} must be trusted, and so needs no escaping. */
  @Nullable String at(String path, String host) throws IOException {
    return switch (path.replaceFirst("/?(\\?.*)?$", "")) {
      case "/json", "/json/list" -> list(host + "/" + id);
      case "/json/version" -> version;
      case "/json/protocol" -> Files.readString(protocol);
      default -> null;
    };
  }

  private String list(String address) {
    return """
    [{"id":"%1$s","webSocketDebuggerUrl":"ws://%2$s",
    "devtoolsFrontendUrl":"devtools://devtools/bundled/js_app.html?v8only=true&ws=%2$s",
    %3$s]
    """
        .formatted(id, address, description.substring(1));
  }
}
