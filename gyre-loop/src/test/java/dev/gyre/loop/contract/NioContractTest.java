package dev.gyre.loop.contract;

class NioContractTest extends SystemBackendContract {
  NioContractTest() {
    super("nio");
  }
}
