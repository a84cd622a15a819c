package dev.gyre.engine;

/**
 * How one world differs from another.
 *
 * @param slowAwait whether {@code await} of a promise takes three microtasks, as in Node 10
 * @param allowsEval whether {@code eval} and {@code new Function} work
 * @param deterministic whether the collector must keep its timing to itself: finalizers then run
 *     only after {@link Engine#collectGarbage}
 */
public record EngineOptions(
    boolean slowAwait, boolean allowsEval, boolean deterministic, Limits limits) {
  public static final EngineOptions DEFAULT = new EngineOptions(false, true, false, Limits.NONE);
}
