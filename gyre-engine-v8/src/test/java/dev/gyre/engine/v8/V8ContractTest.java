package dev.gyre.engine.v8;

import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.contract.EngineContract;

class V8ContractTest extends EngineContract {
  @Override
  protected EngineProvider provider() {
    return new V8Provider();
  }
}
