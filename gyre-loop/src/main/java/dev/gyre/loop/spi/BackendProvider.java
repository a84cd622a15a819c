package dev.gyre.loop.spi;

import java.util.List;

/** Offers backends to the loop, through {@link java.util.ServiceLoader}. */
public interface BackendProvider {
  /** The backends that this machine can run, best first. */
  List<String> names();

  Backend open(String name, int poolSize);
}
