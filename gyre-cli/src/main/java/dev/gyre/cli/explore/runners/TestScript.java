package dev.gyre.cli.explore.runners;

import dev.gyre.cli.program.Invocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the commands out of a package's test script, and of the scripts that it runs. */
final class TestScript {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<end>[;|&()\\n]+)|(?<redirection>[0-9]?[<>]+&?\\s*[^\\s;|&]+)"
              + "|(?:'[^']*'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|[^\\s;|&()<>'\"\\\\])++");
  private static final Pattern QUOTED =
      Pattern.compile("'([^']*)'|\"((?:\\\\.|[^\"\\\\])*+)\"|\\\\(.)");
  private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*)=(.*)", Pattern.DOTALL);
  private static final Set<String> SETS_VARIABLES = Set.of("cross-env", "env", "export");
  private static final Set<String> RUNS_SCRIPTS =
      Set.of("npm", "yarn", "pnpm", "npm-run-all", "run-s", "run-p");

  /** One command's words, with the variables that the script sets for it. */
  record Command(Map<String, String> variables, List<String> words) {}

  private final Map<?, ?> scripts;
  private final Set<String> visited = new HashSet<>();
  private final List<Command> commands = new ArrayList<>();

  private TestScript(Map<?, ?> scripts) {
    this.scripts = scripts;
  }

  static List<Command> commandsOf(Map<?, ?> scripts) {
    TestScript script = new TestScript(scripts);
    script.follow("test", Map.of(), List.of());
    return script.commands;
  }

  /** Where a command names one of these programs, after any that wrap it, or -1. */
  static int indexOfProgram(List<String> command, Set<String> names) {
    return IntStream.range(0, command.size())
        .filter(at -> names.contains(command.get(at).replaceFirst("^(.*/)?(\\.?bin)/", "")))
        .findFirst()
        .orElse(-1);
  }

  /** The arguments of one of these programs, with Node's flags if {@code node} starts it. */
  static @Nullable Invocation invocationOf(List<String> command, Set<String> names) {
    int start = indexOfProgram(command, names);
    if (start < 0) {
      return null;
    }
    int node = indexOfProgram(command.subList(0, start), Set.of("node", "gyre"));
    List<String> arguments = new ArrayList<>(command.subList(start + 1, command.size()));
    arguments.remove("--");
    return new Invocation(node < 0 ? List.of() : command.subList(node + 1, start), arguments);
  }

  private void follow(String name, Map<String, String> inherited, List<String> appended) {
    if (!(scripts.get(name) instanceof String text) || !visited.add(name)) {
      return;
    }
    Map<String, String> exported = new LinkedHashMap<>(inherited);
    List<String> words = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      if (token.group("end") != null) {
        add(words, exported);
        words.clear();
      } else if (token.group("redirection") == null) {
        words.add(unquote(token.group()));
      }
    }
    words.addAll(appended);
    add(words, exported);
  }

  private void add(List<String> all, Map<String, String> exported) {
    Map<String, String> variables =
        all.indexOf("export") == 0 ? exported : new LinkedHashMap<>(exported);
    int start = 0;
    for (; start < all.size(); start++) {
      Matcher assignment = ASSIGNMENT.matcher(all.get(start));
      if (assignment.matches()) {
        variables.put(assignment.group(1), assignment.group(2));
      } else if (!SETS_VARIABLES.contains(all.get(start))) {
        break;
      }
    }
    List<String> words = List.copyOf(all.subList(start, all.size()));
    int manager =
        words.contains("--run") ? words.indexOf("--run") : indexOfProgram(words, RUNS_SCRIPTS);
    List<String> rest = manager < 0 ? List.of() : words.subList(manager + 1, words.size());
    int dashes = rest.contains("--") ? rest.indexOf("--") : rest.size();
    List<String> named = rest.subList(0, dashes).stream().flatMap(this::scriptsLike).toList();
    if (named.isEmpty()) {
      commands.add(new Command(variables, words));
    }
    for (String name : named) {
      follow(name, variables, rest.subList(Math.min(dashes + 1, rest.size()), rest.size()));
    }
  }

  /** A name may end in a star, as in {@code run-s test:*}. */
  private Stream<String> scriptsLike(String word) {
    String stem = word.replaceFirst("\\*+$", "");
    return scripts.keySet().stream()
        .map(String::valueOf)
        .filter(name -> stem.equals(word) ? name.equals(word) : name.startsWith(stem));
  }

  private static String unquote(String word) {
    return QUOTED
        .matcher(word)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    part.group(2) != null
                        ? part.group(2).replaceAll("\\\\([\"\\\\$`])", "$1")
                        : part.group(part.group(1) != null ? 1 : 3)));
  }
}
