package dev.gyre.linux;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.BackendProvider;
import java.util.List;

/** Offers epoll and io_uring, on the machines whose calling convention they rely on. */
public final class LinuxProvider implements BackendProvider {
  @Override
  public List<String> names() {
    boolean supported =
        "Linux".equals(System.getProperty("os.name"))
            && List.of("amd64", "aarch64").contains(System.getProperty("os.arch"));
    return supported ? List.of(LinuxBackend.EPOLL, LinuxBackend.IO_URING) : List.of();
  }

  @Override
  public Backend open(String name, int poolSize) {
    if (name.equals(LinuxBackend.IO_URING)) {
      try {
        return new LinuxBackend(name, new RingPoller(), poolSize);
      } catch (SystemException refused) {
        // Old kernels and most containers refuse. The loop's backend name says what it got.
      }
    }
    return new LinuxBackend(LinuxBackend.EPOLL, null, poolSize);
  }
}
