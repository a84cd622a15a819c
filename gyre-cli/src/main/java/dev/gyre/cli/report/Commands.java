package dev.gyre.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** What to type into a shell to see a saved order again. */
public record Commands(String replay, String trace, String debug) {
  public Commands {
    requireNonNull(replay, "replay");
    requireNonNull(trace, "trace");
    requireNonNull(debug, "debug");
  }

  /**
   * Quotes each word that needs it.
   *
   * @param program what follows the schedule: flags, the file and its arguments
   */
  public static Commands of(String schedule, List<String> program) {
    String replay =
        Stream.concat(Stream.of("--replay", schedule), program.stream())
            .map(Commands::quote)
            .collect(joining(" "));
    return new Commands(
        "gyre run " + replay, "gyre trace " + replay, "gyre run --inspect-brk " + replay);
  }

  private static String quote(String word) {
    if (word.matches("[\\p{L}\\p{N}_./:,@+-][\\p{L}\\p{N}_./=:,@+-]*")) {
      return word;
    } else if (word.chars().anyMatch(Character::isISOControl)) {
      return "$'" + HexFormat.of().withPrefix("\\x").formatHex(word.getBytes(UTF_8)) + "'";
    }
    return "'" + word.replace("'", "'\\''") + "'";
  }

  List<String> all() {
    return List.of(replay, trace, debug);
  }
}
