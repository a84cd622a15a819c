package dev.gyre.cli.program;

import dev.gyre.cli.program.sources.WrittenSources;
import dev.gyre.engine.Engine;
import dev.gyre.engine.Probe;
import dev.gyre.engine.SourceLocation;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.backend.Origin;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the line of a Node program that is running, and the function that it has called. */
public final class NodeLocator implements Origin.Locator {
  /** The name comes from the program's text: built-in functions go by those of their helpers. */
  private static final Pattern CALL = Pattern.compile("(?:new )?(?:[\\w$]+\\??\\.)*([\\w$]+)\\(");

  private final Path mainFile;

  /** Each worker and child has a thread and an engine of its own. */
  private final Map<Thread, Program> programs = new HashMap<>();

  private record Program(Engine engine, WrittenSources sources) {}

  private NodeLocator(Path mainFile) {
    this.mainFile = mainFile;
  }

  public static NodeLocator attach(NodeOptions options) {
    Path folder = Path.of(options.workingDirectory());
    NodeLocator locator =
        new NodeLocator(folder.resolve(options.arguments().getFirst()).normalize());
    options.onEveryStart(
        node ->
            locator.programs.put(
                Thread.currentThread(), new Program(node.engine(), new WrittenSources(node))));
    return locator;
  }

  @Override
  public @Nullable Origin locate() {
    Program program = programs.get(Thread.currentThread());
    SourceLocation caller = program == null ? null : program.engine.caller();
    if (program == null || caller == null) {
      return null;
    }
    String text = caller.lineText();
    Matcher call = CALL.matcher(text.substring(Math.min(text.length(), caller.column() - 1)));
    return new Origin(
        call.lookingAt() ? call.group(1) : "",
        describe(program.sources.original(program.engine.probe().stack(1).getLast())));
  }

  private String describe(Probe.Place place) {
    String file = place.file();
    String folder = mainFile.getParent() + "/";
    if (file.equals(mainFile.toString())) {
      return "line " + place.line();
    }
    return (file.startsWith(folder) ? file.substring(folder.length()) : file) + ":" + place.line();
  }
}
