package dev.gyre.engine.graal;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventBinding;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.instrumentation.Instrumenter;
import com.oracle.truffle.api.instrumentation.SourceSectionFilter;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import dev.gyre.engine.Probe;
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
import org.jspecify.annotations.Nullable;

/** A {@link Probe} on Truffle's stack and its instrumentation. */
final class GraalProbe implements Probe {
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
  private final List<EventBinding<?>> bindings = new ArrayList<>();
  private boolean rehearsing;

  GraalProbe(GraalEngine engine) {
    this.engine = engine;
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
  public void onFunction(Consumer<Place> listener) {
    listen(StandardTags.RootTag.class, listener);
  }

  @Override
  public void onStatement(Consumer<Place> listener) {
    listen(StandardTags.StatementTag.class, listener);
  }

  /**
   * Goes through the language's instrumenter: the polyglot API would wrap a stack overflow that
   * strikes in a listener, and the program would no longer get its {@code RangeError}.
   */
  private void listen(Class<? extends Tag> tag, Consumer<Place> listener) {
    SourceSectionFilter programsOwn =
        SourceSectionFilter.newBuilder()
            .tagIs(tag)
            .sourceIs(source -> isScript(source.getName()) && !isBuiltIn(source.getName()))
            .build();
    Consumer<Place> rehearsal = place -> stack(1);
    bindings.add(
        engine
            .realm
            .getEnv()
            .lookup(Instrumenter.class)
            .attachExecutionEventFactory(
                programsOwn,
                context -> new Reporter(rehearsing ? rehearsal : listener, placeOf(context))));
    rehearsing = true;
    engine.runScript("rehearsal", REHEARSAL);
    rehearsing = false;
  }

  /** Programs that share an engine share its instrumenter, where listeners would pile up. */
  void stopListening() {
    bindings.forEach(EventBinding::dispose);
  }

  private Place placeOf(EventContext context) {
    return place(
        context.getInstrumentedNode().getRootNode(), context.getInstrumentedSourceSection());
  }

  private List<Place> walk(@Nullable Node innermost, int limit) {
    Walk walk = new Walk(innermost, limit);
    Truffle.getRuntime().iterateFrames(walk::visit);
    return walk.places;
  }

  private Place place(RootNode root, SourceSection section) {
    String file = filesByName.computeIfAbsent(section.getSource().getName(), GraalProbe::toFile);
    sources.putIfAbsent(file, section.getSource().getCharacters());
    // The engine calls what has no name ":anonymous", ":program" and the like.
    String name = root.getName();
    return new Place(
        name == null || name.startsWith(":") ? "" : name,
        file,
        section.getStartLine(),
        section.getStartColumn());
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
      places.add(place(root, section != null && section.isAvailable() ? section : whole));
      return !isBuiltIn(whole.getSource().getName()) && --wanted == 0 ? this : null;
    }
  }

  private final class Reporter extends ExecutionEventNode {
    private final Consumer<Place> listener;
    private final Place place;

    Reporter(Consumer<Place> listener, Place place) {
      this.listener = listener;
      this.place = place;
    }

    @Override
    protected void onEnter(VirtualFrame frame) {
      try {
        enter();
      } catch (StackOverflowError overflow) {
        throw overflow;
      } catch (Error interruption) {
        // Truffle would cast it to a RuntimeException on its way out of a listener.
        CompilerDirectives.transferToInterpreter();
        engine.interrupt(interruption);
      }
    }

    /** An empty loop's compiled safepoint throws just after the call in here, so inside the try. */
    private void enter() {
      report();
    }

    @TruffleBoundary
    private void report() {
      listener.accept(place);
    }
  }
}
