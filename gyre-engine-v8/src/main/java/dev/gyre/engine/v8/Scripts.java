package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NativeFunction;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Compiles functions through the code cache, and loads this module's own JavaScript. */
final class Scripts {
  static final String PREFIX = "node:engine/";

  /** V8 has no switch for this. The odd spelling tells it from a text's own. */
  private static final String STRICT = "'use strict' ;";

  private static final Map<String, String> RESOURCES = new ConcurrentHashMap<>();

  private final V8DebugTarget debugTarget;
  private final ProgramCode cache;
  private final boolean isEmbedded;
  private final Map<String, V8Function> helpers = new HashMap<>();
  private final JsFunction compile;
  private final JsFunction findHelper;
  private final JsFunction noteSource;

  /** {@code natives} holds the function of C++ that compiles, and the object with all of them. */
  Scripts(V8Engine engine, ProgramCode cache, Args natives) {
    this.cache = cache;
    isEmbedded = engine.ledger.isLimited();
    debugTarget = engine.debugTarget;
    compile = natives.function(0);
    NativeFunction load = args -> load(args.string(0));
    NativeFunction memory = args -> Memory.functions(engine);
    NativeFunction stored = args -> storedCode();
    findHelper = load("prelude").evaluate(natives.value(1), load, memory, stored).function(0);
    noteSource = helper("noteSource");
    helper("codeOf");
  }

  private long keyOf(String name, List<String> parameters, String text) {
    return isEmbedded
        ? CodeCache.unforgeableKeyOf(name, parameters, text)
        : CodeCache.keyOf(name, parameters, text);
  }

  /** The cache, for what this module's JavaScript compiles itself. */
  private Map<String, Object> storedCode() {
    Exports exports = new Exports();
    exports.function(
        "find",
        args -> {
          long key = keyOf(args.string(0), args.strings(2), args.string(1));
          return Arrays.asList(Long.toString(key), findCode(args.string(0), key));
        });
    exports.action(
        "missed",
        args ->
            cache.missed(
                Long.parseLong(args.string(0)),
                args.function(1),
                /* makesCode= */ true,
                args.int32(2)));
    exports.action("save", args -> saveCode());
    return exports.members();
  }

  private JsFunction load(String name) {
    return compileFunction(
        PREFIX + name,
        RESOURCES.computeIfAbsent(name, Scripts::read),
        List.of("native", "load", "javaMemory", "storedCode"),
        /* strict= */ true);
  }

  private static String read(String name) {
    try (InputStream resource =
        Scripts.class.getModule().getResourceAsStream("dev/gyre/engine/v8/" + name + ".js")) {
      return new String(resource.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text of a script as it was given. */
  static String asGiven(String compiled) {
    return compiled.startsWith(STRICT) ? compiled.substring(STRICT.length()) : compiled;
  }

  /** One of the functions that {@code prelude.js} lists. */
  V8Function helper(String name) {
    V8Function helper = helpers.get(name);
    if (helper == null) {
      helper = (V8Function) findHelper.evaluate(name).function(0);
      helpers.put(name, helper);
    }
    return helper;
  }

  Object intrinsics(Intrinsics group) {
    return helper("intrinsics").evaluate(group).value(0);
  }

  JsFunction compileFunction(String name, String body, List<String> parameters, boolean strict) {
    String text = strict ? STRICT + body : body;
    long key = keyOf(name, parameters, text);
    ByteBuffer code = findCode(name, key);
    Args compiled =
        (V8Probe.isProgramFile(name) ? noteSource : compile)
            .evaluate(
                Engine.NULL,
                name,
                text,
                0,
                strict ? -STRICT.length() : 0,
                parameters,
                List.of(),
                code)
            .array(0);
    JsFunction function = compiled.function(0);
    if (!compiled.bool(1)) {
      cache.missed(key, function, /* makesCode= */ false, text.length());
    }
    return function;
  }

  /** Saved code has none of the counters that coverage needs. */
  private @Nullable ByteBuffer findCode(String name, long key) {
    return debugTarget.wasUsed() && !name.startsWith("node:") ? null : cache.find(key);
  }

  void saveCode() {
    if (!debugTarget.wasUsed()) {
      cache.save(helper("codeOf"));
    }
  }
}
