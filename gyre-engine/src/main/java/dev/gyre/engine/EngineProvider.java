package dev.gyre.engine;

import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One kind of engine, found by {@code ServiceLoader}: see {@link Engines}. Making one and asking
 * what it is must not load the engine itself. Safe from any thread.
 */
public interface EngineProvider {
  /** What users call it, in lower case. */
  String name();

  /** Among the engines that can run a program, the lowest rank does. */
  int rank();

  Set<Feature> features();

  /** Why it cannot run on this machine, or null if it can. */
  @Nullable String obstacle();

  /** Its name and version in words, and whatever else decides its speed. */
  String describe();

  /**
   * Tells it that the process is there for one program, which is about to start. It may be told
   * twice.
   */
  void prepareProcess();

  /** Opens engines that share nothing, which suits a single program. */
  EngineFactory separate();

  /** Opens engines that share compiled code but no value, so that each further one starts soon. */
  EngineFactory sharing();

  /** The folder of the npm packages that only this engine can run, or null if it has none. */
  default @Nullable Path packages() {
    return null;
  }

  /** Whether a character takes two columns of a terminal, by the engine's Unicode tables. */
  boolean isWide(int codePoint);
}
