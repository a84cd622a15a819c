package dev.gyre.engine.v8;

import dev.gyre.engine.Args;
import dev.gyre.engine.Probe;
import dev.gyre.engine.SourceLocation;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link Probe} on V8's stack traces. */
final class V8Probe implements Probe {
  private static final int DEEPEST = 64;
  private static final int PARTS = 6;

  private record Frame(String function, String file, int line, int column, int script) {}

  private final V8Engine engine;
  private final Map<Integer, String> textByScript = new HashMap<>();
  private final Map<String, String> textByFile = new ConcurrentHashMap<>();
  private final Queue<CompletableFuture<List<Frame>>> samples = new ConcurrentLinkedQueue<>();
  private @Nullable Stepper stepper;
  private boolean isUsed;
  private List<Frame> remembered = List.of();
  private boolean isRecalling;
  private boolean ended;

  V8Probe(V8Engine engine) {
    this.engine = engine;
  }

  V8Probe used() {
    isUsed = true;
    return this;
  }

  static boolean isProgramFile(String file) {
    return !file.isEmpty() && !file.startsWith("node:") && !file.startsWith("<");
  }

  @Override
  public List<Place> stack(int limit) {
    return toPlaces(frames(), limit);
  }

  @Nullable SourceLocation caller() {
    for (Frame frame : frames()) {
      if (isProgramFile(frame.file())) {
        String text = textByScript.getOrDefault(frame.script(), "");
        String line = text.lines().skip(Math.max(0, frame.line() - 1)).findFirst().orElse("");
        return new SourceLocation(frame.file(), frame.line(), frame.column(), line);
      }
    }
    return null;
  }

  @Override
  public List<Place> sampleStack(int limit, Duration patience) {
    CompletableFuture<List<Frame>> sample = new CompletableFuture<>();
    synchronized (this) {
      if (ended) {
        return List.of();
      }
      samples.add(sample);
      Request.ASK_FOR_SAMPLE.send(engine.world, 0);
    }
    return toPlaces(
        sample.completeOnTimeout(List.of(), patience.toMillis(), TimeUnit.MILLISECONDS).join(),
        limit);
  }

  void takeSample() {
    CompletableFuture<List<Frame>> sample = samples.poll();
    if (sample != null && !sample.isDone()) {
      sample.complete(frames());
    }
  }

  synchronized void end() {
    ended = true;
  }

  void remember() {
    remembered = isUsed ? frames() : List.of();
  }

  /** Runs a task that sees the stack as it was remembered. */
  void recalling(Runnable task) {
    isRecalling = true;
    try {
      task.run();
    } finally {
      isRecalling = false;
    }
  }

  private List<Frame> frames() {
    if (isRecalling) {
      return remembered;
    }
    List<Frame> frames = engine.closed ? List.of() : walk(/* withText= */ false);
    for (Frame frame : frames) {
      if (!textByScript.containsKey(frame.script())) {
        return walk(/* withText= */ true);
      }
    }
    return frames;
  }

  private List<Frame> walk(boolean withText) {
    Args parts =
        engine.slots.takeArray(
            (int) Request.STACK.send(engine.world, DEEPEST, withText ? 1 : 0, 0));
    List<Frame> frames = new ArrayList<>();
    for (int at = 0; at < parts.count(); at += PARTS) {
      String file = parts.string(at + 1);
      if (!file.isEmpty() && !file.startsWith(Scripts.PREFIX)) {
        int script = parts.int32(at + 4);
        frames.add(
            new Frame(parts.string(at), file, parts.int32(at + 2), parts.int32(at + 3), script));
        if (withText && !textByScript.containsKey(script)) {
          String text = Scripts.asGiven(parts.string(at + 5));
          textByScript.put(script, text);
          textByFile.put(toFile(file), text);
        }
      }
    }
    return frames;
  }

  private static List<Place> toPlaces(List<Frame> frames, int limit) {
    List<Place> places = new ArrayList<>();
    int wanted = limit;
    for (Frame frame : frames) {
      places.add(new Place(frame.function(), toFile(frame.file()), frame.line(), frame.column()));
      if (isProgramFile(frame.file()) && --wanted == 0) {
        break;
      }
    }
    return places;
  }

  /** A module goes by its URL. */
  private static String toFile(String name) {
    try {
      return name.startsWith("file:///") ? URI.create(name).getPath() : name;
    } catch (IllegalArgumentException notAUri) {
      return name;
    }
  }

  @Override
  public @Nullable String source(String file) {
    return textByFile.get(file);
  }

  /** The running frame, unless it is not the program's. */
  @Nullable Place innermost() {
    List<Place> places = stack(1);
    return places.size() == 1 && isProgramFile(places.getFirst().file()) ? places.getFirst() : null;
  }

  @Override
  public void onFunction(Consumer<Place> listener) {
    stepper().onFunction(listener);
  }

  @Override
  public void onStatement(Consumer<Place> listener) {
    stepper().onStatement(listener);
  }

  @Override
  public boolean callbackStarts() {
    return stepper == null || stepper.callbackStarts();
  }

  private Stepper stepper() {
    if (stepper == null) {
      stepper = new Stepper(engine);
    }
    return stepper;
  }
}
