package dev.gyre.linux;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
@Timeout(60)
class FallBackTest {
  private static final int IO_URING_SETUP = 425;
  private static final ByteBuffer PROGRAM = Scratch.allocate(48);

  @Test
  void epollServesWhereTheKernelRefusesIoUring() throws Exception {
    var onOwnThread =
        new FutureTask<>(
            () -> {
              refuseOnThisThread(IO_URING_SETUP);
              return acceptOne();
            });
    new Thread(onOwnThread).start();
    assertThat(onOwnThread.get()).containsExactly("accepted on epoll");
  }

  @Test
  void neitherBackendIsOfferedOnMuslOrAnOlderGlibc() {
    SymbolLookup real = Linker.nativeLinker().defaultLookup();
    SymbolLookup older = name -> name.contains("closefrom") ? Optional.empty() : real.find(name);
    assertThat(new LinuxProvider(older).names()).isEmpty();
    assertThat(new LinuxProvider(real).names()).containsExactly("epoll", "io_uring");
  }

  private static List<String> acceptOne() {
    List<String> log = new ArrayList<>();
    try (EventLoop loop = EventLoop.builder().backend("io_uring").build()) {
      TcpServer server =
          TcpServer.listen(
              loop,
              new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
              socket -> {
                log.add("accepted on " + loop.backendName());
                loop.stop();
              });
      TcpSocket.create(loop).connect(server.localAddress(), (error, nothing) -> {});
      loop.run();
    }
    return log;
  }

  /** Installs a seccomp filter, as a container does. It ends with the thread. */
  private static void refuseOnThisThread(int syscall) {
    // A struct sock_fprog, and then the four instructions that it points to.
    PROGRAM.clear().putLong(4).putLong(Scratch.addressOf(PROGRAM) + 16);
    PROGRAM.putInt(/* load */ 0x20).putInt(/* the call's number */ 0);
    PROGRAM.putInt(/* skip one unless equal to */ 0x0100_0015).putInt(syscall);
    PROGRAM.putInt(/* return */ 0x06).putInt(/* EPERM */ 0x0005_0001);
    PROGRAM.putInt(/* return */ 0x06).putInt(/* allow */ 0x7fff_0000);
    CFunction prctl = CFunction.returningInt("prctl");
    prctl.callOrThrow(/* PR_SET_NO_NEW_PRIVS */ 38, 1);
    prctl.callOrThrow(/* PR_SET_SECCOMP */ 22, /* a filter */ 2, Scratch.addressOf(PROGRAM));
  }
}
