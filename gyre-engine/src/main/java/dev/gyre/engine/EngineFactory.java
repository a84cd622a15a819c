package dev.gyre.engine;

/** Opens engines of one kind. Safe from any thread; close it after they have closed. */
public interface EngineFactory extends AutoCloseable {
  EngineProvider provider();

  /** Opens a world for the calling thread, whose stack has {@link Limits#threadStackBytes()}. */
  Engine open(Engine.Host host, EngineOptions options);

  @Override
  void close();
}
