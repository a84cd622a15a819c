package dev.gyre.loop.control;

import dev.gyre.loop.nio.NioProvider;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.BackendProvider;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the backends that can run here. */
final class Backends {
  private static final int FIRST_JAVA_OF_NATIVE_BACKENDS = 25;

  private Backends() {}

  /** Opens the named backend, or the best one. */
  static Backend open(@Nullable String name, int poolSize) {
    Map<String, BackendProvider> available = available();
    String chosen = name == null ? available.keySet().iterator().next() : name;
    BackendProvider provider = available.get(chosen);
    if (provider == null) {
      throw new IllegalArgumentException(
          "There is no backend \"%s\" here. Available: %s."
              .formatted(chosen, String.join(", ", available.keySet())));
    }
    return provider.open(chosen, poolSize);
  }

  private static Map<String, BackendProvider> available() {
    Map<String, BackendProvider> providers = new LinkedHashMap<>();
    if (Runtime.version().feature() >= FIRST_JAVA_OF_NATIVE_BACKENDS) {
      for (BackendProvider provider : providers()) {
        add(provider, providers);
      }
    }
    add(new NioProvider(), providers);
    return providers;
  }

  private static void add(BackendProvider provider, Map<String, BackendProvider> providers) {
    for (String name : provider.names()) {
      providers.putIfAbsent(name, provider);
    }
  }

  /** A search opens every jar, so the command spares it by naming the classes in a property. */
  private static Iterable<BackendProvider> providers() {
    String named = System.getProperty(BackendProvider.class.getName());
    if (named == null) {
      return ServiceLoader.load(BackendProvider.class, BackendProvider.class.getClassLoader());
    }
    List<BackendProvider> providers = new ArrayList<>();
    for (String name : named.split(",", -1)) {
      try {
        providers.add(
            Class.forName(name).asSubclass(BackendProvider.class).getConstructor().newInstance());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("There is no provider " + name, e);
      }
    }
    return providers;
  }
}
