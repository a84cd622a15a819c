package dev.gyre.engine;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses among the engines that are installed. */
public final class Engines {
  private static final List<EngineProvider> INSTALLED = load();

  private Engines() {}

  private static List<EngineProvider> load() {
    List<EngineProvider> byRank = new ArrayList<>();
    for (EngineProvider provider : providers()) {
      int place = 0;
      while (place < byRank.size() && byRank.get(place).rank() <= provider.rank()) {
        place++;
      }
      byRank.add(place, provider);
    }
    return List.copyOf(byRank);
  }

  /** Best first, whether or not they can run here. */
  public static List<EngineProvider> installed() {
    return INSTALLED;
  }

  /**
   * The engine of that name, or with no name the best one.
   *
   * @throws IllegalArgumentException if it cannot run here, or lacks something {@code needed}
   */
  public static EngineProvider choose(@Nullable String name, Set<Feature> needed) {
    List<String> refusals = new ArrayList<>();
    for (EngineProvider provider : INSTALLED) {
      if (name == null || provider.name().equals(name)) {
        String refusal = refusal(provider, needed);
        if (refusal == null) {
          return provider;
        }
        refusals.add("The engine " + provider.name() + " " + refusal + ".");
      }
    }
    if (refusals.isEmpty()) {
      List<String> names = INSTALLED.stream().map(EngineProvider::name).toList();
      throw new IllegalArgumentException(
          name == null
              ? "No JavaScript engine is on the class path. Depend on one, such as gyre-engine-v8."
                  + " A tool that merges jars must also merge their META-INF/services."
              : "There is no engine " + name + ". Choose from " + String.join(", ", names) + ".");
    }
    throw new IllegalArgumentException(String.join(" ", refusals));
  }

  private static @Nullable String refusal(EngineProvider provider, Set<Feature> needed) {
    for (Feature feature : needed) {
      if (!provider.features().contains(feature)) {
        return "does not support " + feature;
      }
    }
    String obstacle = provider.obstacle();
    return obstacle == null ? null : "cannot run here: " + obstacle;
  }

  /** A search opens every jar, so the command spares it by naming the classes in a property. */
  private static Iterable<EngineProvider> providers() {
    String named = System.getProperty(EngineProvider.class.getName());
    if (named == null) {
      return search();
    }
    List<EngineProvider> providers = new ArrayList<>();
    for (String name : named.split(",", -1)) {
      try {
        providers.add(
            Class.forName(name).asSubclass(EngineProvider.class).getConstructor().newInstance());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("There is no provider " + name, e);
      }
    }
    return providers;
  }

  private static List<EngineProvider> search() {
    List<EngineProvider> found = new ArrayList<>();
    Iterator<EngineProvider> each =
        ServiceLoader.load(EngineProvider.class, Engines.class.getClassLoader()).iterator();
    while (true) {
      try {
        if (!each.hasNext()) {
          return found;
        }
        found.add(each.next());
      } catch (UnsupportedClassVersionError needsNewerJava) {
        // The search goes on with the next.
      }
    }
  }
}
