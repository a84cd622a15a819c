package dev.gyre.node.binding.explore;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Lets a runner's adapter, which is simulated, question its project's {@link Toolchain}. */
public final class ToolchainBinding implements Binding {
  private static final Map<List<String>, Toolchain> RUNNING = new ConcurrentHashMap<>();

  private final NodeOptions options;
  private final String project;

  public ToolchainBinding(NodeInstance node) {
    options = node.options();
    project = node.absolutePath(".").toString();
  }

  @Override
  public void define(Exports exports) {
    exports.function("ask", this::ask);
  }

  /** Takes the toolchain's description, Node's flags for it, and the question. Null if it died. */
  private @Nullable String ask(Args args) {
    String description = args.string(0);
    Toolchain toolchain =
        RUNNING.computeIfAbsent(
            List.of(project, description), key -> start(description, args.strings(1)));
    try {
      return toolchain.ask(args.string(2)).get();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      return null;
    } catch (ExecutionException ended) {
      return null;
    }
  }

  private Toolchain start(String description, List<String> flags) {
    List<String> words = new ArrayList<>(List.of(options.execPath()));
    words.addAll(flags);
    words.add("-");
    ProcessBuilder command = new ProcessBuilder(words).directory(new File(project));
    command.environment().clear();
    command.environment().putAll(options.environment());
    command.environment().put("GYRE_TOOLCHAIN", description);
    return new Toolchain(command);
  }
}
