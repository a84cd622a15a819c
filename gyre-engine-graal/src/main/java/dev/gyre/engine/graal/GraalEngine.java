package dev.gyre.engine.graal;

import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.Token;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSInterruptedExecutionException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.gyre.engine.Engine;
import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.Ledger;
import dev.gyre.engine.Microtasks;
import dev.gyre.engine.Probe;
import dev.gyre.engine.SourceLocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/**
 * GraalJS as an {@link Engine}. It is driven through its own classes rather than the polyglot API,
 * which drains microtasks at the wrong moments and makes every crossing reflective.
 */
final class GraalEngine implements Engine {
  final Context polyglot;
  final JSRealm realm;
  final JSContext context;
  final JSAgent agent;
  final SharedCode sharedCode;
  final Conversions conversions;
  final Host host;
  final WeakTargets weakTargets;
  final Finalizers finalizers;
  private final LocalZone localZone = new LocalZone();
  private final GraalProbe probe = new GraalProbe(this);
  final GraalMicrotasks microtasks;
  final Ledger ledger;
  private final @Nullable MemoryLimit memoryLimit;
  final Interruptions interruptions = new Interruptions(this);

  /** The callbacks that have yet to end, if the world has a limit: only Java may hold them. */
  final Set<GraalFunction> waiting = new HashSet<>();

  int liveHandles;
  int callDepth;
  boolean silenced;

  @Nullable JsFunction importDynamically;
  @Nullable JsFunction fillImportMeta;
  @Nullable JsFunction onPromiseEvent;

  GraalEngine(Context polyglot, Host host, boolean sharesCode, EngineOptions options) {
    boolean deterministic = options.deterministic();
    this.polyglot = polyglot;
    this.host = host;
    ledger = new Ledger(options.limits().totalBytes(), this::suspectMemory);
    polyglot.initialize(JavaScriptLanguage.ID);
    polyglot.enter();
    realm = JavaScriptLanguage.getCurrentJSRealm();
    context = realm.getContext();
    agent = realm.getAgent();
    agent.setCanBlock(true); // Node allows Atomics.wait on every thread.
    realm.setEmbedderData(this);
    GraalInternals.replaceNodeFactory(context, new CallDepth());
    sharedCode = SharedCode.of(context, sharesCode);
    conversions = new Conversions(this);
    adapt(realm);
    weakTargets = new WeakTargets(this, deterministic);
    finalizers = new Finalizers(this, deterministic);
    microtasks = new GraalMicrotasks(this);
    GraalInternals.replaceAsyncWaits(agent, new AsyncWaits(this));
    memoryLimit = ledger.isLimited() ? new MemoryLimit(this) : null;
    if (memoryLimit != null) {
      HeapWatch.add(memoryLimit);
    }
  }

  private void suspectMemory(long bytes) {
    if (memoryLimit != null) {
      memoryLimit.suspect(bytes);
    }
  }

  /** Makes a new realm, the main one or a context's, behave as Node's do. */
  void adapt(JSRealm fresh) {
    JSObject.delete(fresh.getGlobalObject(), Strings.fromJavaString("AsyncContext"));
    sharedCode.sortMethods.installIn(fresh);
    localZone.govern(fresh);
  }

  /** The one entered on this thread. Hooks are shared with the code, so they start from here. */
  static GraalEngine current() {
    return (GraalEngine) JSRealm.getMain(null).getEmbedderData();
  }

  @Override
  public JsFunction compileFunction(
      String name, String body, List<String> parameters, boolean strict) {
    String head = "(function (" + String.join(", ", parameters) + ") {";
    String text = body.startsWith("#!") ? "//" + body.substring(2) : body;
    ScriptNode script =
        sharedCode.parsed(
            head + name, text, ScriptNode.class, () -> parse(name, head, text, "\n})", strict));
    return GraalFunction.plain(this, script.run(realm));
  }

  @Override
  public Object runScript(String name, String source) {
    try {
      return parse(name, "", source, "", /* strict= */ false).run(realm);
    } catch (JSInterruptedExecutionException nudge) {
      throw interruptions.strikeInPlaceOf(nudge);
    }
  }

  /** The head and tail take no part in the positions that stack traces give. */
  private ScriptNode parse(String name, String head, String text, String tail, boolean strict) {
    Source source = source(name, text, JavaScriptLanguage.APPLICATION_MIME_TYPE);
    try {
      return parseWrapped(source, head, tail, strict);
    } catch (JSException error) {
      if (head.isEmpty() || !(error.getCause() instanceof ParserException cause)) {
        throw error;
      }
      // The parser counts the head, and what it finds in the tail is the text's early end.
      int position = Math.max(0, Token.descPosition(cause.getToken()) - head.length());
      throw JSException.create(
          error.getErrorType(),
          position > text.length() ? "Unexpected end of input" : error.getRawMessage(),
          source.createSection(Math.min(position, text.length()), 0),
          /* isIncompleteSource= */ false);
    }
  }

  private ScriptNode parseWrapped(Source source, String head, String tail, boolean strict) {
    try {
      return context.getEvaluator().parseScript(context, source, head, tail, strict);
    } catch (IllegalArgumentException errorPastTheEnd) {
      // With assertions on, Truffle refuses to point outside the text. As one text it can.
      String whole = head + source.getCharacters() + tail + "\n";
      Source joined = source(source.getName(), whole, JavaScriptLanguage.APPLICATION_MIME_TYPE);
      context.getEvaluator().parseScript(context, joined, "", "", strict);
      throw errorPastTheEnd;
    }
  }

  static Source source(String name, String text, String mimeType) {
    return Source.newBuilder(JavaScriptLanguage.ID, text, name)
        .mimeType(mimeType)
        .cached(false)
        .build();
  }

  @Override
  public @Nullable SourceLocation locate(Object exceptionOrError) {
    return ErrorLocations.of(exceptionOrError);
  }

  @Override
  public @Nullable SourceLocation caller() {
    return ErrorLocations.ofCaller();
  }

  @Override
  public @Nullable Object intrinsics(Intrinsics group) {
    Exports exports = new Exports();
    switch (group) {
      case ASYNC_CONTEXT -> new AsyncContextIntrinsics(this).define(exports);
      case PROMISES -> new PromiseIntrinsics(this).define(exports);
      case VALUES -> {
        new ValueIntrinsics().define(exports);
        new LazyProperties(this).define(exports);
        new CallSource().define(exports);
      }
      case SCRIPTS -> {
        return new ScriptIntrinsics(this).create();
      }
      case TEXT -> {
        return null;
      }
      case MODULES -> new ModuleIntrinsics(this).define(exports);
      case MEMORY -> new MemoryIntrinsics(this).define(exports);
      case SYSTEM -> SystemIntrinsics.define(exports, localZone);
    }
    return exports.members();
  }

  /** Runs one of this package's scripts as the body of a function of {@code native}. */
  Object runResource(String name, Exports given) {
    try (InputStream resource = GraalEngine.class.getResourceAsStream(name)) {
      String body = new String(resource.readAllBytes(), StandardCharsets.UTF_8);
      return compileFunction("node:engine/" + name, body, List.of("native"), /* strict= */ true)
          .evaluate(given.members())
          .value(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Microtasks microtasks() {
    return microtasks;
  }

  @Override
  public Probe probe() {
    return probe;
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  @Override
  public void collectGarbage() {
    weakTargets.releaseSpared();
    System.gc();
    finalizers.post();
  }

  @Override
  public int liveHandles() {
    return liveHandles;
  }

  @Override
  public void interrupt(Error reason) {
    interruptions.add(reason);
  }

  @Override
  public void withdraw(Error reason) {
    interruptions.withdraw(reason);
  }

  @Override
  public void silence() {
    silenced = true;
    interruptions.clear();
  }

  @Override
  public void close() {
    silence();
    if (memoryLimit != null) {
      HeapWatch.remove(memoryLimit);
      memoryLimit.giveBackNativeMemory();
    }
    probe.stopListening();
    polyglot.leave();
    polyglot.close();
  }
}
