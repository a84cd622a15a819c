package dev.gyre.node.runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of Node's own command-line flags that Gyre understands.
 *
 * @param valueLabel what the flag takes, or null if nothing
 * @param help null for a flag that is accepted but left out of {@code --help}
 */
public record NodeFlag(List<String> names, @Nullable String valueLabel, @Nullable String help) {
  public static final List<NodeFlag> ALL =
      List.of(
          flag("--eval -e", "CODE", "Run CODE instead of a file."),
          flag("--print -p -pe", "CODE", "Run CODE and print its result."),
          flag("--check -c", null, "Check the syntax without running."),
          flag("--interactive -i", null, "Start the REPL even if input is not a terminal."),
          flag("--require -r", "MODULE", "Load a CommonJS module first."),
          flag("--import", "MODULE", "Load an ES module first."),
          flag("--input-type", "TYPE", "Read CODE or standard input as commonjs or module."),
          flag("--no-strip-types --no-experimental-strip-types", null, "Refuse TypeScript."),
          flag("--experimental-transform-types", null, "Also run TypeScript's enums and the like."),
          flag("--enable-source-maps", null, "Show stacks in terms of the original sources."),
          flag("--no-enable-source-maps", null, null),
          flag("--conditions -C", "NAME", "Add a condition for package exports."),
          flag("--env-file", "FILE", "Add the variables in FILE to the environment."),
          flag("--env-file-if-exists", "FILE", "The same, but go on if there is no FILE."),
          flag("--run", "SCRIPT", "Run a script of package.json, with Gyre as node."),
          flag("--watch", null, "Run again whenever a file that the program loaded changes."),
          flag("--watch-path", "PATH", "Run again whenever PATH or anything below it changes."),
          flag("--watch-preserve-output", null, null),
          flag("--watch-kill-signal", "SIGNAL", null),
          flag("--inspect", null, "Listen for a debugger, on 127.0.0.1:9229 or =[HOST:]PORT."),
          flag("--inspect-wait", null, "The same, and wait for one before starting."),
          flag("--inspect-brk", null, "The same, and pause at the first line."),
          flag("--inspect-port --debug-port", "[HOST:]PORT", null),
          flag("--cpu-prof", null, "Write a profile of the program's JavaScript when it ends."),
          flag("--cpu-prof-dir", "FOLDER", null),
          flag("--cpu-prof-name", "FILE", null),
          flag("--cpu-prof-interval", "MICROSECONDS", null),
          flag("--test", null, "Run the test files given, or all that can be found."),
          flag("--test-name-pattern", "REGEX", "Run only the tests whose names match."),
          flag("--test-skip-pattern", "REGEX", "Leave out the tests whose names match."),
          flag("--test-only", null, "Run only the tests marked only."),
          flag("--test-timeout", "MS", "Fail a test that takes longer."),
          flag("--test-concurrency", "N", "Run N test files at once."),
          flag("--test-shard", "I/N", "Run the Ith of N shares of the test files."),
          flag("--test-reporter", "NAME", "spec (default), tap, dot, junit, lcov or a module."),
          flag("--test-reporter-destination", "FILE", "Where a reporter writes."),
          flag("--test-update-snapshots", null, "Write snapshots instead of checking them."),
          flag("--test-force-exit", null, "Exit when the tests end, whatever is still open."),
          flag("--experimental-test-coverage", null, "With --test, report the coverage."),
          flag("--test-coverage-include", "GLOB", null),
          flag("--test-coverage-exclude", "GLOB", null),
          flag("--test-coverage-lines", "PERCENT", null),
          flag("--test-coverage-branches", "PERCENT", null),
          flag("--test-coverage-functions", "PERCENT", null),
          flag("--test-isolation --experimental-test-isolation", "MODE", null),
          flag(
              "--unhandled-rejections",
              "MODE",
              "throw (default), strict, warn, warn-with-error-code or none."),
          flag("--permission", null, "Refuse files, processes and workers, except as allowed."),
          flag("--allow-fs-read", "PATH", "Allow reading PATH and all below it; * for any."),
          flag("--allow-fs-write", "PATH", "Allow writing PATH and all below it; * for any."),
          flag("--allow-child-process", null, "Allow starting processes."),
          flag("--allow-worker", null, "Allow worker threads."),
          flag("--allow-net", null, "With =HOST[:PORT], limit the network to the hosts given."),
          flag("--allow-addons", null, "Allow native add-ons, which nothing restrains."),
          flag(
              "--real-addons",
              null,
              "Let a simulated run load add-ons, which can change real files."),
          flag("--no-addons", null, "Refuse native add-ons."),
          flag("--allow-inspector", null, "Allow debuggers and node:inspector."),
          flag("--allow-wasi", null, null),
          flag("--max-old-space-size", "MB", "Limit the heap."),
          flag("--max-semi-space-size", "MB", null),
          flag("--stack-size", "KB", "Limit the stack."),
          flag("--disallow-code-generation-from-strings", null, "Refuse eval and new Function."),
          flag("--no-warnings", null, "Print no process warnings."),
          flag("--disable-warning", "CODE", null),
          flag("--redirect-warnings", "FILE", null),
          flag("--trace-uncaught", null, "Show where an uncaught value was thrown."),
          flag("--trace-warnings", null, null),
          flag("--no-deprecation", null, null),
          flag("--throw-deprecation", null, null),
          flag("--trace-deprecation", null, null),
          flag("--pending-deprecation", null, null),
          flag("--preserve-symlinks", null, null),
          flag("--preserve-symlinks-main", null, null),
          flag("--expose-gc --expose_gc", null, null),
          flag("--force-node-api-uncaught-exceptions-policy", null, null),
          flag("--experimental-vm-modules", null, null),
          flag("--experimental-import-meta-resolve", null, null),
          flag("--experimental-test-module-mocks", null, null),
          flag("--title", "TITLE", null),
          flag("--stack-trace-limit", "N", null),
          flag("--max-http-header-size", "BYTES", null),
          flag("--insecure-http-parser", null, null),
          flag("--tls-min-v1.0", null, null),
          flag("--tls-min-v1.1", null, null),
          flag("--tls-min-v1.2", null, null),
          flag("--tls-min-v1.3", null, null),
          flag("--tls-max-v1.2", null, null),
          flag("--tls-max-v1.3", null, null),
          flag("--tls-cipher-list", "LIST", null),
          flag("--use-bundled-ca", null, null),
          flag("--use-openssl-ca", null, null),
          flag("--use-system-ca", null, null),
          flag("--no-network-family-autoselection", null, null),
          // These ask for what is so already.
          flag("--disable-sigusr1", null, null),
          flag("--experimental-detect-module", null, null),
          flag("--experimental-fetch", null, null),
          flag("--experimental-global-webcrypto", null, null),
          flag("--experimental-json-modules", null, null),
          flag("--experimental-modules", null, null),
          flag("--experimental-require-module", null, null),
          flag("--strip-types --experimental-strip-types", null, null),
          flag("--zero-fill-buffers", null, null),
          // Tools pass these on. None restricts a program, and none changes anything here.
          flag("--openssl-legacy-provider", null, null),
          // The network.
          flag("--use-env-proxy", null, "Use the proxies in HTTP_PROXY and HTTPS_PROXY."),
          flag("--no-use-env-proxy", null, null),
          flag("--dns-result-order", "ORDER", null));

  private static NodeFlag flag(String names, @Nullable String valueLabel, @Nullable String help) {
    return new NodeFlag(List.of(names.split(" ", -1)), valueLabel, help);
  }

  /** The flag that an argument such as {@code --require=x} names. */
  public static @Nullable NodeFlag of(String argument) {
    int equals = argument.indexOf('=');
    String name = equals < 0 ? argument : argument.substring(0, equals);
    for (NodeFlag flag : ALL) {
      if (flag.names.contains(name.replace('_', '-'))) {
        return flag;
      }
    }
    return null;
  }

  /** Whether it may be in {@code NODE_OPTIONS}, which those that choose the program may not. */
  public boolean fitsEnvironment() {
    return !List.of(
                "--eval",
                "--print",
                "--check",
                "--interactive",
                "--env-file",
                "--env-file-if-exists")
            .contains(names.get(0))
        && !startsOtherProcesses();
  }

  /** Whether the program runs in other processes, which this one only looks after. */
  public boolean startsOtherProcesses() {
    return List.of("--run", "--test", "--watch", "--watch-path").contains(names.get(0));
  }

  /** Why these words cannot be those of {@code NODE_OPTIONS}, or null if they can. */
  public static @Nullable String objectionToEnvironment(List<String> words) {
    for (int i = 0; i < words.size(); i += Math.max(1, width(words, i))) {
      String word = words.get(i);
      NodeFlag flag = of(word);
      if (flag == null ? word.startsWith("-") : !flag.fitsEnvironment()) {
        return word + " is not allowed in NODE_OPTIONS";
      } else if (width(words, i) == 2
          && (i + 1 == words.size() || words.get(i + 1).startsWith("-"))) {
        return word + " requires an argument";
      }
    }
    return null;
  }

  /** How many arguments the flag at {@code index} takes up, itself included; 0 if it is no flag. */
  public static int width(List<String> arguments, int index) {
    NodeFlag flag = of(arguments.get(index));
    if (flag == null) {
      return 0;
    }
    // In "-p -e CODE" and "-p < FILE" the code comes from elsewhere.
    boolean barePrint =
        flag.names.contains("--print")
            && (index + 1 == arguments.size() || of(arguments.get(index + 1)) != null);
    return flag.valueLabel == null || arguments.get(index).contains("=") || barePrint ? 1 : 2;
  }

  /** The values given to each flag, by its long name. Other arguments are passed over. */
  public static Map<String, List<String>> parse(List<String> arguments) {
    Map<String, List<String>> flags = new LinkedHashMap<>();
    for (int i = 0; i < arguments.size(); i += Math.max(1, width(arguments, i))) {
      String argument = arguments.get(i);
      NodeFlag flag = of(argument);
      if (flag != null) {
        List<String> values = flags.computeIfAbsent(flag.names.get(0), name -> new ArrayList<>());
        if (argument.contains("=")) {
          values.add(argument.substring(argument.indexOf('=') + 1));
        } else if (width(arguments, i) == 2 && i + 1 < arguments.size()) {
          values.add(arguments.get(i + 1));
        }
      }
    }
    return flags;
  }

  /** As {@link #parse}, for a program's {@code NODE_OPTIONS} and then its own flags. */
  public static Map<String, List<String>> givenTo(NodeOptions options) {
    List<String> words = wordsOf(options.environment().get("NODE_OPTIONS"));
    words.addAll(options.flags());
    return parse(words);
  }

  /** Whether a program was given this flag, or any of those above it if it is a worker. */
  public static boolean binds(@Nullable NodeOptions options, String name) {
    return options != null && (givenTo(options).containsKey(name) || binds(options.parent(), name));
  }

  private static List<String> wordsOf(@Nullable String text) {
    List<String> words = new ArrayList<>();
    if (text != null) {
      for (Matcher word = Pattern.compile("(?:\"(?:\\\\.|[^\"])*+\"|\\S)++").matcher(text);
          word.find(); ) {
        words.add(word.group().replaceAll("\\\\(.)|\"", "$1"));
      }
    }
    return words;
  }
}
