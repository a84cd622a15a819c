package dev.gyre.engine;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How one world differs from another.
 *
 * @param slowAwait whether {@code await} of a promise takes three microtasks, as in Node 10
 * @param allowsEval whether {@code eval} and {@code new Function} work
 * @param deterministic whether the collector must keep its timing to itself: finalizers then run
 *     only after {@link Engine#collectGarbage}
 * @param codeCache a file where the engine may keep this program's compiled code between runs
 */
public record EngineOptions(
    boolean slowAwait,
    boolean allowsEval,
    boolean deterministic,
    Limits limits,
    @Nullable Path codeCache) {
  public static final EngineOptions DEFAULT =
      new EngineOptions(false, true, false, Limits.NONE, null);
}
