package dev.gyre.loop.nio;

import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.BackendProvider;
import java.util.List;

/** Offers the backend that runs on any JVM. */
public final class NioProvider implements BackendProvider {
  @Override
  public List<String> names() {
    return List.of(NioBackend.NAME);
  }

  @Override
  public Backend open(String name, int poolSize) {
    return new NioBackend(poolSize);
  }
}
