package dev.gyre.cli.program;

import dev.gyre.node.runtime.NodeFlag;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command line as Node reads it: its flags, then the file and the program's own arguments. */
public record Invocation(List<String> flags, List<String> arguments) {
  private static final Set<String> OTHER_COMMANDS =
      Set.of("trace", "view", "play", "compare", "explore", "merge-reports", "exec", "completion");

  public static List<String> withoutRun(List<String> words) {
    return !words.isEmpty() && words.getFirst().equals("run")
        ? words.subList(1, words.size())
        : words;
  }

  public static boolean namesOtherCommand(List<String> words) {
    return !words.isEmpty() && OTHER_COMMANDS.contains(words.getFirst());
  }

  /** Returns null if an option is not Node's, or lacks its value. */
  public static @Nullable Invocation ofNodeArguments(List<String> words) {
    int next = 0;
    while (next < words.size() && isOption(words.get(next))) {
      int width = NodeFlag.width(words, next);
      if (width == 0 || next + width > words.size()) {
        return null;
      }
      next += width;
    }
    int firstArgument = next < words.size() && words.get(next).equals("--") ? next + 1 : next;
    return new Invocation(words.subList(0, next), words.subList(firstArgument, words.size()));
  }

  private static boolean isOption(String word) {
    return word.startsWith("-") && !word.equals("-") && !word.equals("--");
  }
}
