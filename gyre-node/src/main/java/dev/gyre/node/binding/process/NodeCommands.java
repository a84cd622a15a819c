package dev.gyre.node.binding.process;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which commands would start Node, and so can start Gyre inside a simulation instead. */
final class NodeCommands {
  private static final Set<String> SHELLS = Set.of("sh", "bash", "dash");

  /** Text that a shell takes as it stands: in single quotes, in double quotes, or bare. */
  private static final Pattern PIECE =
      Pattern.compile(
          "\\G(?:'([^']*+)'|\"([^\"$`\\\\]*+)\"|([\\w@%+=:,./\\P{ASCII}-]++)|[ \\t]++)");

  private NodeCommands() {}

  /**
   * Gives Node's arguments, with the name that it is called by first; or null for another program.
   * A shell counts as Node if all that it would do is run it.
   */
  static @Nullable List<String> wordsOf(String program, List<String> words, String execPath) {
    if (isNode(program, execPath)) {
      return words;
    } else if (!SHELLS.contains(nameOf(program))
        || words.size() != 3
        || !words.get(1).equals("-c")) {
      return null;
    }
    List<String> line = split(words.get(2));
    return !line.isEmpty() && isNode(line.get(0), execPath) ? line : null;
  }

  private static boolean isNode(String program, String execPath) {
    return program.equals(execPath) || nameOf(program).equals("node");
  }

  private static String nameOf(String program) {
    return program.substring(program.lastIndexOf('/') + 1);
  }

  /** Gives no words for a line that asks more of a shell than splitting it. */
  private static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    int end = 0;
    String closed = line.strip() + " ";
    for (Matcher piece = PIECE.matcher(closed); piece.find(); end = piece.end()) {
      String text =
          Stream.of(1, 2, 3).map(piece::group).filter(Objects::nonNull).findFirst().orElse(null);
      if (text != null) {
        word = (word == null ? new StringBuilder() : word).append(text);
      } else if (word != null) {
        words.add(word.toString());
        word = null;
      }
    }
    return end == closed.length() ? words : List.of();
  }
}
