package dev.gyre.cli;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.binding.graal.GraalProbe;
import dev.gyre.node.engine.Probe;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.backend.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the line of a Node program that is running, and the function that it has called. */
final class NodeLocator implements Origin.Locator {
  private final Path mainFile;
  private @Nullable Probe probe;

  private NodeLocator(Path mainFile) {
    this.mainFile = mainFile;
  }

  static NodeLocator attach(NodeOptions options) {
    Path folder = Path.of(options.workingDirectory());
    NodeLocator locator =
        new NodeLocator(folder.resolve(options.arguments().getFirst()).normalize());
    options.onStart(node -> locator.probe = new GraalProbe(node.engine()));
    return locator;
  }

  @Override
  public @Nullable Origin locate() {
    List<Probe.Place> stack = probe == null ? List.of() : probe.stack(1);
    if (stack.isEmpty() || stack.getLast().file().startsWith("node:")) {
      return null;
    }
    Probe.Place caller = stack.getLast();
    String source = Objects.requireNonNullElse(requireNonNull(probe).source(caller.file()), "");
    String line = source.lines().skip(caller.line() - 1L).findFirst().orElse("");
    // Of the built-in functions under way, the program knows only the one that its line names.
    String call =
        stack.reversed().stream()
            .skip(1)
            .map(Probe.Place::function)
            .filter(name -> !name.isEmpty() && line.contains(name + "("))
            .findFirst()
            .orElse("");
    return new Origin(call, describe(caller));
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
