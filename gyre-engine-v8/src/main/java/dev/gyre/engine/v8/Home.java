package dev.gyre.engine.v8;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where V8's files are: in the folder that the system property {@code gyre.v8.home} names, or else
 * in the jar of {@code gyre-v8-linux}.
 */
final class Home {
  static final String LAYER = "libgyre-v8.so";

  private static final @Nullable String FOLDER = System.getProperty("gyre.v8.home");

  private Home() {}

  /** Why V8 cannot be had, or null if it can. */
  static @Nullable String obstacle() {
    if (FOLDER != null) {
      return Path.of(FOLDER, LAYER).toFile().exists()
          ? null
          : "this build has no V8, which needs micromamba and g++ on Linux";
    }
    return PlatformJar.isPresent()
        ? null
        : "the class path has no gyre-v8-linux with V8 for this platform";
  }

  static SymbolLookup loadLayer() {
    return FOLDER == null
        ? PlatformJar.load()
        : SymbolLookup.libraryLookup(Path.of(FOLDER, LAYER), Arena.global());
  }

  /** Tells two builds of the layer apart, which cannot share a process. */
  static long build() {
    return FOLDER == null ? PlatformJar.build() : 0;
  }

  static Path packages() {
    return FOLDER == null ? PlatformJar.packages() : Path.of(FOLDER, "node_modules");
  }

  /** Only the command's distribution has it. */
  static @Nullable Path builtInCode() {
    return FOLDER == null ? null : Path.of(FOLDER, "built-ins.code");
  }
}
