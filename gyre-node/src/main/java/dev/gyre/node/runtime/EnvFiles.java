package dev.gyre.node.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files of variables, as {@code --env-file} and {@code util.parseEnv} read them. */
public final class EnvFiles {
  /** A name, then a value that is either quoted, over many lines, or runs up to a comment. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "^[ \\t]*(?:export +)?([^#=\\s][^=\\n]*?)[ \\t]*=[ \\t]*"
              + "(?:([\"'`])((?s:.*?))\\2.*|([^#\\n]*).*)",
          Pattern.MULTILINE | Pattern.UNIX_LINES);

  private EnvFiles() {}

  public static Map<String, String> parse(String content) {
    Map<String, String> variables = new TreeMap<>();
    Matcher found = ASSIGNMENT.matcher(content.replace("\r", "").replaceFirst("^\ufeff", ""));
    while (found.find()) {
      String quote = found.group(2);
      String value = quote == null ? found.group(4).strip() : found.group(3);
      variables.put(found.group(1), "\"".equals(quote) ? value.replace("\\n", "\n") : value);
    }
    return variables;
  }

  /**
   * A program's environment over the files that its flags name. They are read before the program
   * starts, since they may hold {@code NODE_OPTIONS}.
   *
   * @param notices hears of each optional file that is missing
   * @throws IllegalArgumentException if one cannot be read, with a message for the user
   */
  public static Map<String, String> environmentOf(NodeOptions options, Consumer<String> notices) {
    List<String> flags = options.flags();
    Set<String> given = NodeFlag.parse(flags).keySet();
    // A watcher leaves them to each run, as its own copy would hide a change.
    if (given.contains("--watch")
        || given.contains("--watch-path")
        || !(given.contains("--env-file") || given.contains("--env-file-if-exists"))) {
      return options.environment();
    }
    Map<String, String> variables = new TreeMap<>();
    // Flag by flag, since a later file wins whichever flag names it.
    for (int i = 0, end; i < flags.size(); i = end) {
      end = Math.min(flags.size(), i + Math.max(1, NodeFlag.width(flags, i)));
      Map<String, List<String>> flag = NodeFlag.parse(flags.subList(i, end));
      for (String file : flag.getOrDefault("--env-file", List.of())) {
        variables.putAll(read(file));
      }
      for (String file : flag.getOrDefault("--env-file-if-exists", List.of())) {
        if (Files.notExists(Path.of(file))) {
          notices.accept(file + " not found. Continuing without it.");
        } else {
          variables.putAll(read(file));
        }
      }
    }
    variables.putAll(options.environment());
    return variables;
  }

  private static Map<String, String> read(String file) {
    try {
      return parse(new String(Files.readAllBytes(Path.of(file)), UTF_8));
    } catch (IOException e) {
      String reason = e instanceof NoSuchFileException ? "not found" : "cannot be read";
      throw new IllegalArgumentException(file + ": " + reason, e);
    }
  }
}
