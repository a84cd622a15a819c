package dev.gyre.node.binding.graal;

import com.oracle.truffle.js.lang.JavaScriptLanguage;
import dev.gyre.node.engine.Engine;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** Opens engines, with the options that make GraalJS behave as V8 does in Node. */
public final class GraalEngines implements AutoCloseable {
  /** Each engine has its code to itself, which lets the JIT assume the most. */
  public static final GraalEngines SEPARATE = new GraalEngines(null);

  private static final String LONGEST_STRING = "536870888"; // As in Node.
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

  private GraalEngines(org.graalvm.polyglot.@Nullable Engine shared) {
    this.shared = shared;
  }

  public static GraalEngines sharing() {
    return new GraalEngines(
        org.graalvm.polyglot.Engine.newBuilder(JavaScriptLanguage.ID)
            .allowExperimentalOptions(true)
            .logHandler(OutputStream.nullOutputStream())
            .options(ENGINE_OPTIONS)
            .build());
  }

  /**
   * Opens a world and enters it on this thread.
   *
   * @param quickAwait whether {@code await} of a promise takes one microtask rather than three
   */
  public Engine open(Engine.Host host, boolean quickAwait) {
    Context.Builder builder =
        Context.newBuilder(JavaScriptLanguage.ID)
            .allowExperimentalOptions(true)
            .logHandler(OutputStream.nullOutputStream())
            .options(languageOptions(quickAwait));
    return new GraalEngine(
        (shared == null ? builder.options(ENGINE_OPTIONS) : builder.engine(shared)).build(),
        host,
        /* sharesCode= */ shared != null);
  }

  private Map<String, String> languageOptions(boolean quickAwait) {
    Map<String, String> options = new HashMap<>();
    options.put("js.string-length-limit", LONGEST_STRING);
    options.put("js.ecmascript-version", "staging"); // Node 24 has several of its features.
    options.put("js.await-optimization", String.valueOf(quickAwait));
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
