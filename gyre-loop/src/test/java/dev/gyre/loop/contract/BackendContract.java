package dev.gyre.loop.contract;

import org.junit.jupiter.api.Nested;

/** What every backend must do. A backend's test extends this and gives its name. */
public abstract class BackendContract {
  private final String name;

  protected BackendContract(String name) {
    this.name = name;
  }

  @Nested
  class Tcp extends TcpContract {
    Tcp() {
      super(name);
    }
  }

  @Nested
  class Streams extends StreamContract {
    Streams() {
      super(name);
    }
  }

  @Nested
  class Pipes extends PipeContract {
    Pipes() {
      super(name);
    }
  }

  @Nested
  class Udp extends UdpContract {
    Udp() {
      super(name);
    }
  }

  @Nested
  class Threads extends ThreadContract {
    Threads() {
      super(name);
    }
  }

  @Nested
  class Faults extends FaultContract {
    Faults() {
      super(name);
    }
  }
}
