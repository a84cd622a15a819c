package dev.gyre.cli.program;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.EngineChoice;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** The options of every command that runs a program, Node's own flags among them. */
public final class RunOptions {
  @Option(
      names = "--profile",
      paramLabel = "node24|node10|browser",
      description = "Whose order to keep. The default is node24.")
  public Profile profile = Profile.NODE24;

  @Option(
      names = "--engine",
      paramLabel = "v8|graal",
      description = "What runs JavaScript. The default is V8, unless only GraalJS can do the job.")
  @Nullable String engine;

  @Option(
      names = "--backend",
      paramLabel = "nio|epoll|io_uring",
      description = "How to wait for I/O. The default is epoll on Linux, else nio.")
  public @Nullable String backend;

  @Option(
      names = "--max-tick-depth",
      paramLabel = "N",
      description = "Throw when ticks that queue ticks nest deeper than N.")
  @Nullable Integer maxTickDepth;

  @Parameters(
      paramLabel = "FILE [ARGS]",
      hideParamSyntax = true,
      description = "The program and its arguments. With no file, or -, it is standard input.")
  public List<String> arguments = new ArrayList<>();

  private final List<String> nodeFlags = new ArrayList<>();
  private @Nullable CommandSpec command;

  @Spec(Spec.Target.MIXEE)
  void addNodeFlagsTo(CommandSpec mixee) {
    command = mixee;
    for (NodeFlag flag : NodeFlag.ALL) {
      mixee.addOption(toOption(flag));
    }
  }

  private OptionSpec toOption(NodeFlag flag) {
    String label = flag.valueLabel();
    return OptionSpec.builder(flag.names().toArray(String[]::new))
        .type(label == null ? boolean[].class : String[].class)
        .arity(label == null ? "0" : "1")
        .paramLabel(Objects.requireNonNullElse(label, ""))
        .description(Objects.requireNonNullElse(flag.help(), ""))
        .hidden(flag.help() == null)
        .preprocessor(
            (unread, spec, option, info) -> {
              if (isExploredTest(flag)) {
                // Its arguments are all files, so options may follow them.
                spec.parser().stopAtPositional(false);
              }
              if ("=".equals(info.get("separator")) && !unread.isEmpty()) {
                nodeFlags.add(flag.names().get(0) + "=" + unread.pop());
                return true;
              }
              List<String> words = new ArrayList<>(List.of(flag.names().get(0)));
              words.addAll(unread.isEmpty() ? List.of() : List.of(unread.peek()));
              if (NodeFlag.width(words, 0) > words.size()) {
                throw usageError(words.get(0) + " requires an argument");
              }
              nodeFlags.add(
                  NodeFlag.width(words, 0) == 1 ? words.get(0) : words.get(0) + "=" + unread.pop());
              return true;
            })
        .build();
  }

  /** The program with this process's streams, environment and rights. */
  public NodeOptions toNodeOptions() {
    if (maxTickDepth != null && maxTickDepth < 1) {
      throw usageError("--max-tick-depth must be 1 or more, not " + maxTickDepth);
    }
    EventLoop.Builder loops = EventLoop.builder().profile(profile);
    if (backend != null) {
      try {
        loops.backend(backend).build().close();
      } catch (IllegalArgumentException unavailable) {
        throw usageError(String.valueOf(unavailable.getMessage()));
      }
    }
    NodeOptions options = Launch.options(new Invocation(nodeFlags, arguments), loops);
    try {
      EngineChoice.of(engine == null ? options : options.engine(engine), profile);
    } catch (IllegalArgumentException unavailable) {
      throw usageError(String.valueOf(unavailable.getMessage()));
    }
    handOnToOtherProcesses(options);
    refuseDebuggersOfManyRuns(options);
    return options.maxTickDepth(Objects.requireNonNullElse(maxTickDepth, 0));
  }

  /**
   * Of Gyre's own options, only the engine reaches the processes that --test and its like start.
   */
  private void handOnToOtherProcesses(NodeOptions options) {
    ParseResult parsed = Objects.requireNonNull(command).commandLine().getParseResult();
    for (String word : nodeFlags) {
      NodeFlag flag = NodeFlag.of(word);
      if (flag == null || !flag.startsOtherProcesses() || isExploredTest(flag)) {
        continue;
      }
      String reason =
          " cannot be used with "
              + flag.names().get(0)
              + ", which starts other processes. Name one file instead.";
      if (!parsed.commandSpec().name().equals("run")) {
        throw usageError(parsed.commandSpec().name() + reason);
      }
      for (OptionSpec option : parsed.matchedOptions()) {
        if (NodeFlag.of(option.longestName()) == null && !option.longestName().equals("--engine")) {
          throw usageError(option.longestName() + reason);
        }
      }
      if (engine != null) {
        Map<String, String> environment = new LinkedHashMap<>(options.environment());
        environment.put("GYRE_ENGINE", engine);
        options.environment(environment);
      }
    }
  }

  private void refuseDebuggersOfManyRuns(NodeOptions options) {
    String name = Objects.requireNonNull(command).name();
    if (!List.of("run", "trace").contains(name) && NodeInspector.asksForDebugger(options)) {
      throw usageError(name + " takes no debugger. Debug one order, with gyre run --replay.");
    }
  }

  /** Under {@code gyre explore}, the tests run in this process. */
  private boolean isExploredTest(NodeFlag flag) {
    return flag.names().contains("--test")
        && Objects.requireNonNull(command).name().equals("explore");
  }

  public boolean isTest() {
    return nodeFlags.contains("--test");
  }

  /** Each is one word, under its long name. */
  public List<String> nodeFlags() {
    return List.copyOf(nodeFlags);
  }

  /** Node's flags, the file and its arguments, as they would be typed again. */
  public List<String> words() {
    return Stream.concat(nodeFlags.stream(), arguments.stream()).toList();
  }

  public ParameterException usageError(String message) {
    return new ParameterException(Objects.requireNonNull(command).commandLine(), message);
  }
}
