package dev.gyre.node;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How a builder was told that its application's classes cross. Safe from any thread. */
final class Conversions {
  private final List<Converter> converters;
  private final Set<Class<?>> allowed;
  private final Set<Class<?>> opaque;
  private final Map<Class<?>, Optional<Converter>> chosen = new ConcurrentHashMap<>();

  Conversions(List<Converter> converters, Set<Class<?>> allowed, Set<Class<?>> opaque) {
    this.converters =
        converters.stream()
            .map(it -> it instanceof JacksonConverter jackson ? jackson.sparing(opaque) : it)
            .toList();
    this.allowed = allowed;
    this.opaque = opaque;
  }

  /** The first that handles the type. */
  @Nullable Converter converterOf(Class<?> type) {
    return converters.isEmpty() ? null : chosen.computeIfAbsent(type, this::choose).orElse(null);
  }

  private Optional<Converter> choose(Class<?> type) {
    return converters.stream().filter(it -> !isUncopied(type) && it.handles(type)).findFirst();
  }

  boolean isOpaque(Class<?> type) {
    return covers(opaque, type);
  }

  /** Whether a bean or a value type crosses as itself, rather than as a copy. */
  boolean isUncopied(Class<?> type) {
    return isOpaque(type) || covers(allowed, type);
  }

  private static boolean covers(Set<Class<?>> classes, Class<?> type) {
    return !classes.isEmpty() && classes.stream().anyMatch(each -> each.isAssignableFrom(type));
  }
}
