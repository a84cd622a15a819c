package dev.gyre.engine.graal;

import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.contract.EngineContract;

class GraalContractTest extends EngineContract {
  @Override
  protected EngineProvider provider() {
    return new GraalProvider();
  }
}
