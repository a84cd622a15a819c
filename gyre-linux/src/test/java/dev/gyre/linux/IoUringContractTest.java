package dev.gyre.linux;

import dev.gyre.loop.contract.BackendContract;

class IoUringContractTest extends BackendContract {
  IoUringContractTest() {
    super("io_uring");
  }
}
