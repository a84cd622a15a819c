package dev.gyre.cli.explore.runners;

import dev.gyre.cli.program.Invocation;
import dev.gyre.node.runtime.NodeFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code node --test}. */
final class NodeTestRunner implements TestRunner {
  private static final Set<String> COMMANDS = Set.of("node", "gyre", "tsx");

  /** The flags that only say how files are shared out, and how results are shown. */
  private static final String OF_THE_SUPERVISOR =
      "--test|--watch|--(experimental-)?test-(concurrency|isolation|reporter.*|shard|coverage.*)";

  @Override
  public String name() {
    return "node";
  }

  @Override
  public @Nullable Invocation invocationIn(List<String> command) {
    int start = TestScript.indexOfProgram(command, COMMANDS);
    if (start < 0 || !command.contains("--test")) {
      return null;
    }
    List<String> flags = new ArrayList<>();
    List<String> files = new ArrayList<>();
    if (command.get(start).endsWith("tsx")) {
      flags.add("--import=tsx");
    }
    for (int at = start + 1, width; at < command.size(); at += width) {
      String word = command.get(at);
      boolean takesNext = word.matches("--test-coverage-[a-z]+");
      width = Math.clamp(takesNext ? 2 : NodeFlag.width(command, at), 1, command.size() - at);
      if (!word.startsWith("-")) {
        files.add(word);
      } else if (!word.split("=", 2)[0].matches(OF_THE_SUPERVISOR)) {
        flags.addAll(command.subList(at, at + width));
      }
    }
    return new Invocation(flags, files);
  }
}
