package dev.gyre.linux;

import dev.gyre.loop.contract.SystemBackendContract;

class IoUringContractTest extends SystemBackendContract {
  IoUringContractTest() {
    super("io_uring");
  }
}
