package dev.gyre.node.runtime;

import dev.gyre.engine.EngineFactory;
import dev.gyre.engine.EngineProvider;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets programs share parsed and compiled code, so that each further one starts in milliseconds.
 * They share no JavaScript value. Safe from any thread; close it after its programs have ended.
 */
public final class SharedEngine implements AutoCloseable {
  private final Map<EngineProvider, EngineFactory> factories = new ConcurrentHashMap<>();

  EngineFactory of(EngineProvider provider) {
    return factories.computeIfAbsent(provider, EngineProvider::sharing);
  }

  @Override
  public void close() {
    factories.values().forEach(EngineFactory::close);
  }
}
