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
import java.util.Set;

/** Which engine runs a program, and with what settings. */
record EngineChoice(EngineProvider provider, EngineOptions settings) {
  static EngineChoice of(NodeOptions options, Profile profile) {
    EngineOptions settings =
        new EngineOptions(
            !profile.awaitTakesOneMicrotask(),
            /* allowsEval= */ true,
            /* deterministic= */ options.simulatedRandom() != null,
            Limits.NONE);
    Set<Feature> needed = EnumSet.noneOf(Feature.class);
    if (settings.slowAwait()) {
      needed.add(Feature.SLOW_AWAIT);
    }
    if (!settings.limits().isNone()) {
      needed.add(Feature.LIMITS);
    }
    if (options.stepping() && options.engine() == null) {
      needed.add(Feature.STEPPING);
    }
    return new EngineChoice(Engines.choose(options.engine(), needed), settings);
  }

  Engine open(NodeOptions options, EventLoop loop) {
    SharedEngine shared = options.sharedEngine();
    return (shared == null ? provider.separate() : shared.of(provider))
        .open(new EngineHost(loop), settings);
  }
}
