package dev.gyre.node.runtime;

import dev.gyre.engine.Engine;
import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Engines;
import dev.gyre.engine.Feature;
import dev.gyre.engine.Limits;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which engine runs a program, and with what settings. */
public record EngineChoice(EngineProvider provider, EngineOptions settings) {
  /** V8's young generation is this many of its semi-spaces. */
  private static final int SEMI_SPACES = 3;

  /**
   * The engine that the options name, or else the best that can do what they ask.
   *
   * @throws IllegalArgumentException if there is none, with a message for the user
   */
  public static EngineChoice of(NodeOptions options, Profile profile) {
    EngineOptions settings =
        new EngineOptions(
            !profile.awaitTakesOneMicrotask(),
            allowsEval(options),
            /* deterministic= */ options.simulatedRandom() != null,
            limitsOf(options),
            options.codeCache());
    Set<Feature> needed = EnumSet.noneOf(Feature.class);
    if (settings.slowAwait()) {
      needed.add(Feature.SLOW_AWAIT);
    }
    if (!settings.limits().isNone()) {
      needed.add(Feature.LIMITS);
    } else if (options.stepping() && options.engine() == null) {
      needed.add(Feature.STEPPING);
    }
    return new EngineChoice(Engines.choose(options.engine(), needed), settings);
  }

  /** A worker cannot lift what its parent was forbidden. */
  private static boolean allowsEval(NodeOptions options) {
    NodeOptions parent = options.parent();
    return !NodeFlag.givenTo(options).containsKey("--disallow-code-generation-from-strings")
        && (parent == null || allowsEval(parent));
  }

  /** A worker has the heap of the main program's flags, unless it was given limits of its own. */
  public static Limits limitsOf(NodeOptions options) {
    NodeOptions parent = options.parent();
    if (parent != null) {
      Limits own = options.limits();
      Limits inherited = limitsOf(parent);
      return new Limits(
          own.oldHeapBytes() > 0 ? own.oldHeapBytes() : inherited.oldHeapBytes(),
          own.youngHeapBytes() > 0 ? own.youngHeapBytes() : inherited.youngHeapBytes(),
          own.codeBytes(),
          own.stackBytes(),
          inherited.totalBytes());
    }
    Map<String, List<String>> flags = NodeFlag.givenTo(options);
    return new Limits(
        size(flags, "--max-old-space-size") << 20,
        (SEMI_SPACES * size(flags, "--max-semi-space-size")) << 20,
        0,
        size(flags, "--stack-size") << 10,
        options.limits().totalBytes());
  }

  private static long size(Map<String, List<String>> flags, String name) {
    List<String> given = flags.getOrDefault(name, List.of());
    if (given.isEmpty()) {
      return 0;
    }
    String text = given.get(given.size() - 1);
    if (!text.matches("[0-9]{1,7}")) {
      throw new IllegalArgumentException(name + " takes a whole number, not " + text);
    }
    return Long.parseLong(text);
  }

  Engine open(NodeOptions options, EventLoop loop) {
    SharedEngine shared = options.sharedEngine();
    return (shared == null ? provider.separate() : shared.of(provider))
        .open(new EngineHost(loop, options.releaseDropped), settings);
  }
}
