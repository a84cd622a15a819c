package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Unpacks V8 from its jar. Each JVM does so into a new folder that only its user can enter, so
 * nobody can put another library in the way.
 */
final class PlatformJar {
  private static final String FOLDER =
      "dev/gyre/engine/v8/%s-%s/"
          .formatted(
              System.getProperty("os.name").toLowerCase(Locale.ROOT),
              System.getProperty("os.arch"));
  private static final String INDEX = "files.sha256";

  private static @Nullable Path packages;

  private PlatformJar() {}

  static boolean isPresent() {
    return PlatformJar.class.getClassLoader().getResource(FOLDER + INDEX) != null;
  }

  /**
   * A process can hold V8 only once, so a later class loader takes the first one's. The lock is a
   * literal, since that is one object for all of them.
   */
  static SymbolLookup load() {
    synchronized (Home.LAYER) {
      try {
        return SymbolLookup.libraryLookup(Home.LAYER, Arena.global());
      } catch (IllegalArgumentException notLoadedYet) {
        return unpackAndLoad();
      }
    }
  }

  private static SymbolLookup unpackAndLoad() {
    List<Path> made = new ArrayList<>();
    try {
      Path folder = unpack(name -> name.matches("lib[^/]*"), made::add);
      return SymbolLookup.libraryLookup(folder.resolve(Home.LAYER), Arena.global());
    } catch (IllegalArgumentException e) {
      throw new LinkageError(
          "V8 cannot be loaded. It needs glibc, and a java.io.tmpdir where programs may run", e);
    } finally {
      // A library that is loaded needs no file.
      made.reversed().forEach(path -> path.toFile().delete());
    }
  }

  static long build() {
    return index().hashCode();
  }

  static synchronized Path packages() {
    if (packages == null) {
      packages =
          unpack(name -> name.startsWith("node_modules/"), path -> path.toFile().deleteOnExit())
              .resolve("node_modules");
    }
    return packages;
  }

  /** Tells {@code onMade} of each folder before what is in it. */
  private static Path unpack(Predicate<String> isWanted, Consumer<Path> onMade) {
    try {
      Path folder = Files.createTempDirectory("gyre-v8-");
      onMade.accept(folder);
      for (String line : index().lines().toList()) {
        String name = line.split("  ", 2)[1];
        if (isWanted.test(name)) {
          makeFolder(requireNonNull(folder.resolve(name).getParent()), onMade);
          onMade.accept(folder.resolve(name));
          try (InputStream content = open(name)) {
            Files.copy(content, folder.resolve(name));
          }
        }
      }
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException("V8 cannot be unpacked into java.io.tmpdir", e);
    }
  }

  private static void makeFolder(Path folder, Consumer<Path> onMade) throws IOException {
    if (!Files.exists(folder)) {
      makeFolder(requireNonNull(folder.getParent()), onMade);
      onMade.accept(Files.createDirectory(folder));
    }
  }

  private static String index() {
    try (InputStream index = open(INDEX)) {
      return new String(index.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static InputStream open(String name) throws IOException {
    InputStream content = PlatformJar.class.getClassLoader().getResourceAsStream(FOLDER + name);
    if (content == null) {
      throw new IOException("gyre-v8-linux lacks " + name);
    }
    return content;
  }
}
