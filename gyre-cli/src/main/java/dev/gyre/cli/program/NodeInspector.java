package dev.gyre.cli.program;

import dev.gyre.cli.program.sources.WrittenSources;
import dev.gyre.engine.Feature;
import dev.gyre.engine.Probe;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.ProgramExit;
import dev.gyre.trace.Frame;
import dev.gyre.trace.Inspector;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets traces and diagnostics look into a Node program. */
public final class NodeInspector implements Inspector {
  private static final int DEEPEST_SAMPLE = 12;
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** Where {@code setTimeout}, {@code process.nextTick} and their kin are written. */
  private static final Pattern SCHEDULING_FILE =
      Pattern.compile("node:(internal/)?(timers|scheduling)");

  private final Probe probe;
  private final WrittenSources sources;
  private final boolean steps;

  public NodeInspector(NodeInstance node) {
    probe = node.engine().probe();
    sources = new WrittenSources(node);
    steps = node.provider().features().contains(Feature.STEPPING);
  }

  @Override
  public List<Frame> stack(int limit) {
    return toFrames(probe.stack(limit));
  }

  @Override
  public List<Frame> stackOf(Thread loopThread) {
    return toFrames(probe.sampleStack(DEEPEST_SAMPLE, PATIENCE));
  }

  @Override
  public @Nullable String source(String file) {
    return sources.text(file);
  }

  @Override
  public boolean watch(Listener listener, boolean statements) {
    if (!steps) {
      return false;
    }
    probe.onFunction(place -> listener.functionEntered(toFrame(place)));
    if (statements) {
      probe.onStatement(place -> listener.statementReached(toFrame(place)));
    }
    return true;
  }

  @Override
  public boolean schedulesDirectly(List<Frame> stack) {
    for (Frame frame : stack) {
      if (!SCHEDULING_FILE.matcher(frame.file()).lookingAt()) {
        return !frame.isBuiltIn();
      }
    }
    return false;
  }

  @Override
  public @Nullable String describe(Throwable thrown) {
    return thrown instanceof ProgramExit
        ? null
        : Objects.requireNonNullElseGet(thrown.getMessage(), thrown::toString);
  }

  private List<Frame> toFrames(List<Probe.Place> places) {
    return places.stream().map(this::toFrame).toList();
  }

  private Frame toFrame(Probe.Place ran) {
    Probe.Place place = sources.original(ran);
    return new Frame(place.function(), place.file(), place.line());
  }
}
