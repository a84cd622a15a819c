package dev.gyre.engine.graal;

import com.oracle.truffle.js.lang.JavaScriptLanguage;
import dev.gyre.engine.Engine;
import dev.gyre.engine.EngineFactory;
import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Feature;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** Opens engines, with the options that make GraalJS behave as V8 does in Node. */
final class GraalFactory implements EngineFactory {
  private static final long LONGEST_STRING = 536_870_888; // As in Node.
  private static final List<String> OPTIONS_ON =
      List.of("v8-compat", "stack-trace-api", "async-context", "shebang");
  private static final List<String> OPTIONS_OFF =
      List.of(
          "console",
          "print",
          "load",
          "graal-builtin",
          "polyglot-builtin",
          "java-package-globals",
          "global-arguments");
  private static final Map<String, String> ENGINE_OPTIONS =
      Map.of("engine.WarnInterpreterOnly", "false");

  private final org.graalvm.polyglot.@Nullable Engine shared;

  private final EngineProvider provider;

  /** An engine that has its code to itself lets the JIT assume the most. */
  GraalFactory(EngineProvider provider, boolean sharesCode) {
    this.provider = provider;
    this.shared =
        sharesCode
            ? org.graalvm.polyglot.Engine.newBuilder(JavaScriptLanguage.ID)
                .allowExperimentalOptions(true)
                .logHandler(OutputStream.nullOutputStream())
                .options(ENGINE_OPTIONS)
                .build()
            : null;
  }

  @Override
  public EngineProvider provider() {
    return provider;
  }

  @Override
  public Engine open(Engine.Host host, EngineOptions options) {
    if (!options.limits().isNone()) {
      throw new IllegalArgumentException("GraalJS does not support " + Feature.LIMITS);
    }
    Context.Builder builder =
        Context.newBuilder(JavaScriptLanguage.ID)
            .allowExperimentalOptions(true)
            .logHandler(OutputStream.nullOutputStream())
            .options(languageOptions(options));
    return new GraalEngine(
        (shared == null ? builder.options(ENGINE_OPTIONS) : builder.engine(shared)).build(),
        host,
        /* sharesCode= */ shared != null,
        options);
  }

  private Map<String, String> languageOptions(EngineOptions world) {
    Map<String, String> options = new HashMap<>();
    // A single allocation cannot be stopped half way, so none may pass the limit by itself.
    long total = world.limits().totalBytes() == 0 ? Long.MAX_VALUE : world.limits().totalBytes();
    options.put("js.string-length-limit", String.valueOf(Math.min(LONGEST_STRING, total)));
    if (total < Integer.MAX_VALUE) {
      options.put("js.max-typed-array-length", String.valueOf(total));
    }
    options.put("js.ecmascript-version", "staging"); // Node 24 has several of its features.
    options.put("js.await-optimization", String.valueOf(!world.slowAwait()));
    options.put("js.disable-eval", String.valueOf(!world.allowsEval()));
    // It shortens the start, but two threads may not translate functions of one file at once.
    options.put("js.lazy-translation", String.valueOf(shared == null));
    OPTIONS_ON.forEach(option -> options.put("js." + option, "true"));
    OPTIONS_OFF.forEach(option -> options.put("js." + option, "false"));
    return options;
  }

  @Override
  public void close() {
    if (shared != null) {
      shared.close();
    }
  }
}
