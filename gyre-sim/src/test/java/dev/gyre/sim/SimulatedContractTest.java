package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.loop.contract.BackendContract;

class SimulatedContractTest extends BackendContract {
  SimulatedContractTest() {
    super("sim");
  }

  @Override
  protected EventLoop openLoop(Profile profile) {
    return Simulation.create(profile).loop();
  }
}
