package dev.gyre.loop.contract;

class NioContractTest extends BackendContract {
  NioContractTest() {
    super("nio");
  }
}
