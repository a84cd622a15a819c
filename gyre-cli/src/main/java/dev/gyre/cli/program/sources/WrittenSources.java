package dev.gyre.cli.program.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Probe;
import dev.gyre.engine.Probe.Place;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A program's places and files as they were written. Maps are found in the text that the engine was
 * given, so it does not matter which loader or test runner compiled it. Safe from any thread.
 */
public final class WrittenSources {
  private static final int LARGEST_FILE = 256 << 20;
  private static final String MARKER = "# sourceMappingURL=";

  /** Only comments may follow, and the end of a function that a test runner has wrapped it in. */
  private static final Pattern LINK =
      Pattern.compile("/[/*]" + MARKER + "([^\\s*]++)(?:[\\s*});]|//.*+|/)*+");

  private static final Pattern OTHER_SCHEME = Pattern.compile("(?!file:)[a-zA-Z][\\w+.-]*:");

  /** Names in a map are relative to {@code base}. */
  private record Linked(SourceMap map, String base) {}

  private final NodeInstance node;
  private final Probe probe;
  private final Map<String, Optional<Linked>> mapsByScript = new ConcurrentHashMap<>();
  private final Map<String, SourceMap.Source> originals = new ConcurrentHashMap<>();

  public WrittenSources(NodeInstance node) {
    this.node = node;
    this.probe = node.engine().probe();
  }

  /** The place itself, unless its script has a map that covers it. */
  public Place original(Place ran) {
    Linked linked = mapsByScript.computeIfAbsent(ran.file(), this::findMap).orElse(null);
    SourceMap.Position at = linked == null ? null : linked.map().find(ran.line(), ran.column());
    if (linked == null || at == null) {
      return ran;
    }
    String file = resolve(at.source().name(), linked.base());
    originals.put(file, at.source());
    return new Place(ran.function(), file, at.line(), at.column());
  }

  /** The text of a file that {@link #original} has named, if it can be had. */
  public @Nullable String text(String file) {
    SourceMap.Source original = originals.get(file);
    if (original != null) {
      return original.text() != null ? original.text() : read(file);
    }
    // What ran has blanks in the place of its types.
    String typed = file.matches("(?s).*\\.[cm]?ts") ? read(file) : null;
    String ran = typed != null ? typed : probe.source(file);
    // An engine keeps no text of a file that did not parse.
    return ran != null || !file.startsWith("/") ? ran : read(file);
  }

  private @Nullable String read(String file) {
    try {
      return mayRead(file) ? Files.readString(Path.of(file)) : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  private Optional<Linked> findMap(String script) {
    String text = probe.source(script);
    int marker = text == null ? -1 : text.lastIndexOf(MARKER);
    Matcher comment = LINK.matcher(text == null || marker < 2 ? "" : text.substring(marker - 2));
    if (!comment.matches()) {
      return Optional.empty();
    }
    String link = comment.group(1);
    boolean isInline = link.startsWith("data:");
    try {
      if (isInline) {
        return Optional.of(new Linked(new SourceMap(decodeData(link)), script));
      }
      String file = resolve(link, script);
      return mayRead(file)
          ? Optional.of(new Linked(new SourceMap(Files.readAllBytes(Path.of(file))), file))
          : Optional.empty();
    } catch (IOException | IllegalArgumentException damage) {
      String warning =
          "gyre: the source map %s %s is damaged, and is ignored: %s\n"
              .formatted(
                  isInline ? "inside" : link + " of",
                  script,
                  String.valueOf(damage.getMessage()).lines().findFirst().orElse(""));
      node.stdio().write(2, UTF_8.encode(warning));
      return Optional.empty();
    }
  }

  /** A map must not bring into a trace what the program itself may not read. */
  private boolean mayRead(String file) throws IOException {
    try {
      Path path = Path.of(file);
      return path.isAbsolute()
          && node.policy().allows(Policy.Permission.FILE_READ, file)
          && Files.isRegularFile(path)
          && Files.size(path) <= LARGEST_FILE;
    } catch (InvalidPathException noFile) {
      return false;
    }
  }

  private static byte[] decodeData(String url) {
    int comma = url.indexOf(',');
    String data = unescape(url.substring(comma + 1));
    return url.startsWith(";base64", comma - ";base64".length())
        ? Base64.getDecoder().decode(data)
        : data.getBytes(UTF_8);
  }

  /** Compilers write a name as a URL or as a plain path. Other schemes, as webpack's, stay. */
  private static String resolve(String name, String base) {
    if (OTHER_SCHEME.matcher(name).lookingAt()) {
      return name;
    }
    try {
      return Path.of(base)
          .resolveSibling(unescape(name.replaceFirst("^file://", "")))
          .normalize()
          .toString();
    } catch (InvalidPathException noFile) {
      return name;
    }
  }

  private static String unescape(String url) {
    return URLDecoder.decode(
        url.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
