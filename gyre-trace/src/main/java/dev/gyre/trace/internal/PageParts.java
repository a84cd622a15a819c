package dev.gyre.trace.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** The stepper's files, and how modules become one script, which needs no server. */
public final class PageParts {
  public static final String STEPPER = "/dev/gyre/trace/page/";

  private static final List<String> STEPPERS_MODULES =
      List.of(
          "dom.js",
          "theme.js",
          "keys.js",
          "recording.js",
          "timeline.js",
          "words.js",
          "source.js",
          "ring.js",
          "chips.js",
          "pool.js",
          "queues.js",
          "output.js",
          "why.js",
          "lanes.js",
          "host.js",
          "main.js");

  private PageParts() {}

  public static String steppersScript() throws IOException {
    return bundle(STEPPERS_MODULES.stream().map(name -> STEPPER + name).toList());
  }

  /** Takes the paths of CommonJS modules, each after those that it requires by their last name. */
  public static String bundle(List<String> paths) throws IOException {
    StringBuilder script = new StringBuilder("'use strict';\nconst modules = {};\n");
    for (String path : paths) {
      script.append("((exports, require) => {\n").append(read(path));
      script.append("})((modules['.").append(path.substring(path.lastIndexOf('/')));
      script.append("'] = {}), (id) => modules[id]);\n");
    }
    return script.toString();
  }

  public static String read(String path) throws IOException {
    try (InputStream in = PageParts.class.getResourceAsStream(path)) {
      // A browser hashes a script after it has made its line ends plain.
      return new String(Objects.requireNonNull(in, path).readAllBytes(), UTF_8).replace("\r", "");
    }
  }

  /** What allows this script in a content security policy. */
  public static String permit(String script) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }
}
