package dev.gyre.node.binding.graal;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import dev.gyre.node.engine.Engine;
import dev.gyre.node.engine.Probe;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.graalvm.polyglot.management.ExecutionEvent;
import org.graalvm.polyglot.management.ExecutionListener;
import org.jspecify.annotations.Nullable;

/** A {@link Probe} on Truffle's stack and its execution listeners. */
public final class GraalProbe implements Probe {
  /** Has each kind of node instrumented once, which in a cold JVM takes many milliseconds. */
  private static final String REHEARSAL =
      """
      (function (list) {
        const twice = (n) => n * 2;
        function* each() { for (const item of list) yield item; }
        let sum = 0;
        for (let i = 0; i < 2; i++) if (i) sum += twice(i); else continue;
        while (sum > 0) sum--;
        try { throw new Error(`${[...each()].map(twice)}`); } catch { return { sum }; }
      })([1]);
      """;

  private final GraalEngine engine;
  private final Map<String, String> filesByName = new ConcurrentHashMap<>();
  private final Map<String, CharSequence> sources = new ConcurrentHashMap<>();
  private boolean rehearsing;

  public GraalProbe(Engine engine) {
    this.engine = (GraalEngine) engine;
  }

  @Override
  public List<Place> stack(int limit) {
    return walk(null, limit);
  }

  @Override
  public List<Place> sampleStack(int limit, Duration patience) {
    CompletableFuture<List<Place>> stack = new CompletableFuture<>();
    Future<Void> sampling =
        engine
            .realm
            .getEnv()
            .submitThreadLocal(
                null,
                new ThreadLocalAction(/* hasSideEffects= */ false, /* synchronous= */ false) {
                  @Override
                  protected void perform(Access access) {
                    stack.complete(walk(access.getLocation(), limit));
                  }
                });
    try {
      return stack.completeOnTimeout(List.of(), patience.toMillis(), TimeUnit.MILLISECONDS).join();
    } finally {
      sampling.cancel(false);
    }
  }

  @Override
  public @Nullable String source(String file) {
    CharSequence text = sources.get(file);
    return text == null ? null : text.toString();
  }

  @Override
  public void onFunction(Consumer<Supplier<Place>> listener) {
    listen(ExecutionListener.newBuilder().roots(true), listener);
  }

  @Override
  public void onStatement(Consumer<Supplier<Place>> listener) {
    listen(ExecutionListener.newBuilder().statements(true), listener);
  }

  private void listen(ExecutionListener.Builder builder, Consumer<Supplier<Place>> listener) {
    builder
        .sourceFilter(source -> isScript(source.getName()) && !isBuiltIn(source.getName()))
        .onEnter(
            event -> {
              if (rehearsing) {
                placeOf(event);
                stack(1);
              } else {
                listener.accept(() -> placeOf(event));
              }
            })
        .attach(engine.polyglot.getEngine());
    rehearsing = true;
    engine.runScript("rehearsal", REHEARSAL);
    rehearsing = false;
  }

  private Place placeOf(ExecutionEvent event) {
    var section = event.getLocation();
    var source = section.getSource();
    return place(
        event.getRootName(), source.getName(), source.getCharacters(), section.getStartLine());
  }

  private List<Place> walk(@Nullable Node innermost, int limit) {
    Walk walk = new Walk(innermost, limit);
    Truffle.getRuntime().iterateFrames(walk::visit);
    return walk.places;
  }

  private Place place(@Nullable String function, String sourceName, CharSequence text, int line) {
    String file = filesByName.computeIfAbsent(sourceName, GraalProbe::toFile);
    sources.putIfAbsent(file, text);
    // The engine calls what has no name ":anonymous", ":program" and the like.
    return new Place(function == null || function.startsWith(":") ? "" : function, file, line);
  }

  /** A module goes by its URL. */
  private static String toFile(String sourceName) {
    try {
      return sourceName.startsWith("file:///") ? URI.create(sourceName).getPath() : sourceName;
    } catch (IllegalArgumentException notAUri) {
      return sourceName;
    }
  }

  /** Leaves out the engine's own functions and the text given to {@code eval}. */
  private static boolean isScript(String sourceName) {
    return !sourceName.startsWith("<") && !sourceName.startsWith("eval at ");
  }

  private static boolean isBuiltIn(String sourceName) {
    return sourceName.startsWith("node:");
  }

  private final class Walk {
    final List<Place> places = new ArrayList<>();
    private @Nullable Node innermost;
    private int wanted;
    private @Nullable SourceSection resumed;

    Walk(@Nullable Node innermost, int wanted) {
      this.innermost = innermost;
      this.wanted = wanted;
    }

    /** Returns null to go on. */
    @Nullable Walk visit(FrameInstance frame) {
      RootNode root = ((RootCallTarget) frame.getCallTarget()).getRootNode();
      Node at = innermost != null ? innermost : frame.getCallNode();
      innermost = null;
      SourceSection whole = root.getSourceSection();
      // Until its first await, an async function has a second frame that only starts its body.
      boolean starter = whole != null && whole.equals(resumed);
      resumed = root instanceof JavaScriptRootNode js && js.isResumption() ? whole : null;
      if (whole == null || starter || !isScript(whole.getSource().getName())) {
        return null;
      }
      SourceSection section = at == null ? null : at.getEncapsulatingSourceSection();
      int line = (section != null && section.isAvailable() ? section : whole).getStartLine();
      String name = whole.getSource().getName();
      places.add(place(root.getName(), name, whole.getSource().getCharacters(), line));
      return !isBuiltIn(name) && --wanted == 0 ? this : null;
    }
  }
}
