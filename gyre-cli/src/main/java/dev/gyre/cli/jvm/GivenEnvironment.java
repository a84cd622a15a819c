package dev.gyre.cli.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The environment that the launcher was given, in its order. The JVM's own has been through a
 * shell, so the launcher passes the kernel's copy along in Base64.
 */
public final class GivenEnvironment {
  private static volatile Map<String, String> variables = System.getenv();

  private GivenEnvironment() {}

  public static Map<String, String> variables() {
    return variables;
  }

  /** For every command, as a large environment comes in a file that must not be left behind. */
  public static void receive() {
    String file = System.getenv("GYRE_ENVIRONMENT_FILE");
    String encoded = file == null ? System.getenv("GYRE_ENVIRONMENT") : take(Path.of(file));
    if (encoded != null) {
      variables = decode(encoded);
    }
  }

  private static String take(Path file) {
    try {
      String text = Files.readString(file);
      Files.delete(file);
      return text;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> decode(String encoded) {
    Map<String, String> decoded = new LinkedHashMap<>();
    for (String entry :
        new String(Base64.getMimeDecoder().decode(encoded), UTF_8).split("\0", -1)) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        decoded.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return Collections.unmodifiableMap(decoded);
  }
}
