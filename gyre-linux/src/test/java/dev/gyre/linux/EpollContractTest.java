package dev.gyre.linux;

import dev.gyre.loop.contract.BackendContract;

class EpollContractTest extends BackendContract {
  EpollContractTest() {
    super("epoll");
  }
}
