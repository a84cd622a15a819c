package dev.gyre.node.runtime;

import dev.gyre.node.binding.graal.GraalEngines;

/**
 * Lets programs share parsed and compiled code, so that each further one starts in milliseconds.
 * They share no JavaScript value. Safe from any thread; close it after its programs have ended.
 */
public final class SharedEngine implements AutoCloseable {
  final GraalEngines engines = GraalEngines.sharing();

  @Override
  public void close() {
    engines.close();
  }
}
