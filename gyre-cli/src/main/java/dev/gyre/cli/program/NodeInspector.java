package dev.gyre.cli.program;

import dev.gyre.cli.program.sources.WrittenSources;
import dev.gyre.engine.Feature;
import dev.gyre.engine.Probe;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.ProgramExit;
import dev.gyre.trace.Frame;
import dev.gyre.trace.Inspector;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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

  /** The loop keeps these as timers. */
  private static final Map<String, String> BROWSERS_TASKS =
      Map.of("requestAnimationFrame", "animation frame", "postMessage", "message");

  private final Probe probe;
  private final WrittenSources sources;
  private final NodeInstance node;

  public NodeInspector(NodeInstance node) {
    probe = node.engine().probe();
    sources = new WrittenSources(node);
    this.node = node;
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
    // A user's debugger would stop at each of the trace's pauses.
    if (asksForDebugger(node.options())) {
      return false;
    }
    CallbackStarts starts = new CallbackStarts(probe, node.control(), () -> watchEnded(listener));
    if (!node.provider().features().contains(Feature.STEPPING)) {
      node.control().addObserver(starts);
    }
    probe.onFunction(
        place -> {
          listener.functionEntered(toFrame(place));
          starts.programReached();
        });
    if (statements) {
      probe.onStatement(place -> listener.statementReached(toFrame(place)));
    }
    return true;
  }

  private static void watchEnded(Listener listener) {
    listener.watchEnded();
    System.err.println(
        "gyre: the rest of this long trace has no statements or names of functions."
            + " With --engine graal it would.");
  }

  static boolean asksForDebugger(NodeOptions options) {
    return NodeFlag.givenTo(options).keySet().stream()
        .anyMatch(flag -> flag.matches("--inspect(-wait|-brk)?"));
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
  public String label(String loopsLabel, List<Frame> stack) {
    List<Frame> builtIn = stack.stream().takeWhile(Frame::isBuiltIn).toList();
    if (builtIn.isEmpty() || builtIn.size() == stack.size()) {
      return loopsLabel;
    }
    String called = builtIn.getLast().function().replaceFirst(".*\\.", "");
    if (loopsLabel.equals("work") && !called.isEmpty()) {
      return called;
    }
    return loopsLabel.startsWith("timeout")
        ? BROWSERS_TASKS.getOrDefault(called, loopsLabel)
        : loopsLabel;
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
