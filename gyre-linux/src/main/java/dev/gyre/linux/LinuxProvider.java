package dev.gyre.linux;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.BackendProvider;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.util.List;

/**
 * Offers epoll and io_uring, on the machines whose calling convention and C library they rely on.
 */
public final class LinuxProvider implements BackendProvider {
  /** The newest function that they call. It came with glibc 2.34, and musl lacks it. */
  private static final String NEWEST_FUNCTION = "posix_spawn_file_actions_addclosefrom_np";

  private final SymbolLookup library;

  public LinuxProvider() {
    this(name -> Linker.nativeLinker().defaultLookup().find(name));
  }

  LinuxProvider(SymbolLookup library) {
    this.library = library;
  }

  @Override
  public List<String> names() {
    boolean supported =
        "Linux".equals(System.getProperty("os.name"))
            && List.of("amd64", "aarch64").contains(System.getProperty("os.arch"))
            && library.find(NEWEST_FUNCTION).isPresent();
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
