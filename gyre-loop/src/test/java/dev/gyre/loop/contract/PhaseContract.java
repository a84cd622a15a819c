package dev.gyre.loop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Handle;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The handles that need nothing of a backend but its clock and its poll. */
abstract class PhaseContract extends LoopFixture {

  PhaseContract(BackendContract contract) {
    super(contract);
  }

  @Test
  void aTurnGoesThroughThePhasesInOrder() {
    loop.onCheck(() -> note("check"));
    loop.onPrepare(() -> note("prepare"));
    loop.onIdle(() -> note("idle"));
    loop.onWake(() -> note("woken")).send();
    loop.execute(() -> note("task"));
    loop.setImmediate(() -> note("immediate"));
    loop.newTimer(() -> note("timer")).start(Duration.ZERO);
    loop.newTimer(() -> {}).close(() -> note("closed"));
    loop.run(RunMode.ONCE);
    assertThat(log)
        .containsExactly(
            "idle: idle",
            "prepare: prepare",
            "poll: woken",
            "poll: task",
            "check: check",
            "check: immediate",
            "close: closed",
            "timers: timer");
    loop.openHandles().forEach(Handle::close);
  }

  @Test
  void pollSleepsUntilTheNearestTimer() {
    TcpServer server = TcpServer.listen(loop, ANY_PORT, TcpSocket::close);
    loop.setTimeout(Duration.ofMillis(5), server::close);
    loop.run();
    assertThat(server.isClosing()).isTrue();
    assertThat(turns).isLessThan(5);
  }

  @Test
  void unreferencedHandlesLetTheLoopEnd() {
    TcpServer.listen(loop, ANY_PORT, TcpSocket::close).unref();
    loop.onWake(() -> {}).unref();
    loop.run();
    assertThat(turns).isZero();
    loop.openHandles().forEach(Handle::close);
  }
}
