package dev.gyre.loop.contract;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import org.junit.jupiter.api.Nested;

/** What every backend must do, even a simulated one. A backend's test extends this. */
public abstract class BackendContract {
  final String name;

  protected BackendContract(String name) {
    this.name = name;
  }

  protected EventLoop openLoop(Profile profile) {
    return EventLoop.builder().backend(name).profile(profile).build();
  }

  @Nested
  class Phases extends PhaseContract {
    Phases() {
      super(BackendContract.this);
    }
  }

  @Nested
  class Tcp extends TcpContract {
    Tcp() {
      super(BackendContract.this);
    }
  }

  @Nested
  class Streams extends StreamContract {
    Streams() {
      super(BackendContract.this);
    }
  }

  @Nested
  class Messages extends MessageContract {
    Messages() {
      super(BackendContract.this);
    }
  }

  @Nested
  class Http extends HttpContract {
    Http() {
      super(BackendContract.this);
    }
  }

  @Nested
  class Misuse extends MisuseContract {
    Misuse() {
      super(BackendContract.this);
    }
  }

  @Nested
  class Udp extends UdpContract {
    Udp() {
      super(BackendContract.this);
    }
  }
}
