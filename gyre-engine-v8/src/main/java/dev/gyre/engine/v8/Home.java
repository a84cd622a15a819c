package dev.gyre.engine.v8;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The folder that the build fills with V8, named by the system property {@code gyre.v8.home}. */
final class Home {
  private static final @Nullable String FOLDER = System.getProperty("gyre.v8.home");

  private Home() {}

  static @Nullable Path library() {
    return file("libgyre-v8.so");
  }

  static @Nullable Path file(String name) {
    return FOLDER == null ? null : Path.of(FOLDER, name);
  }
}
