package dev.gyre.linux;

import dev.gyre.loop.contract.SystemBackendContract;

class EpollContractTest extends SystemBackendContract {
  EpollContractTest() {
    super("epoll");
  }
}
