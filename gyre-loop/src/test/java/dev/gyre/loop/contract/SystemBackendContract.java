package dev.gyre.loop.contract;

import org.junit.jupiter.api.Nested;

/** What a backend on a real operating system must do besides. */
public abstract class SystemBackendContract extends BackendContract {
  protected SystemBackendContract(String name) {
    super(name);
  }

  @Nested
  class Pipes extends PipeContract {
    Pipes() {
      super(SystemBackendContract.this);
    }
  }

  @Nested
  class Threads extends ThreadContract {
    Threads() {
      super(SystemBackendContract.this);
    }
  }

  @Nested
  class Pool extends PoolContract {
    Pool() {
      super(SystemBackendContract.this);
    }
  }

  @Nested
  class FileRequests extends FileRequestContract {
    FileRequests() {
      super(SystemBackendContract.this);
    }
  }

  @Nested
  class Processes extends ProcessContract {
    Processes() {
      super(SystemBackendContract.this);
    }
  }

  @Nested
  class Signals extends SignalContract {
    Signals() {
      super(SystemBackendContract.this);
    }
  }

  @Nested
  class Faults extends FaultContract {
    Faults() {
      super(SystemBackendContract.this);
    }
  }
}
