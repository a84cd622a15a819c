package dev.gyre.loop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.ChildProcess;
import dev.gyre.loop.Command;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Signal;
import dev.gyre.loop.SignalHandle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Signals sent to this process. SIGWINCH does no harm if nobody watches it. */
@EnabledOnOs(OS.LINUX)
abstract class SignalContract extends LoopFixture {
  private static final long SELF = ProcessHandle.current().pid();

  SignalContract(BackendContract contract) {
    super(contract);
  }

  private SignalHandle watch(String name) {
    return SignalHandle.watch(loop, Signal.SIGWINCH, () -> note(name));
  }

  @Test
  void aSignalFromAnotherProcessWakesEveryWatcher() {
    watch("first");
    watch("second");
    Command.of("sh", "-c", "kill -WINCH " + SELF)
        .ignore(0)
        .ignore(1)
        .ignore(2)
        .start(loop, exit -> assertThat(exit.code()).isZero());
    runUntil(() -> log.size() == 2);
    assertThat(log).containsExactly("poll: first", "poll: second");
    loop.openHandles().forEach(Handle::close);
  }

  @Test
  void aClosedWatcherMissesWhatWasOnItsWay() {
    SignalHandle closed = watch("closed");
    SignalHandle open = watch("open");
    Signal.SIGWINCH.sendTo(loop, SELF);
    closed.close();
    runUntil(() -> !log.isEmpty());
    assertThat(log).containsExactly("poll: open");
    open.close();
  }

  @Test
  void aSignalIsSentById() {
    ChildProcess child =
        Command.of("cat").ignore(1).ignore(2).start(loop, exit -> note(exit.code()));
    Signal.SIGTERM.sendTo(loop, child.pid());
    loop.run();
    assertThat(log).containsExactly("poll: 143");
    assertRefused(ErrorCode.ESRCH, () -> Signal.SIGWINCH.sendTo(loop, child.pid()));
    child.pipe(0).close();
  }

  @Test
  void anIdOutOfRangeIsNotTakenForAnother() {
    assertRefused(ErrorCode.ESRCH, () -> Signal.SIGWINCH.sendTo(loop, (1L << 32) + SELF));
  }

  @Test
  void whatCannotBeWatchedIsRefused() {
    assertRefused(ErrorCode.EINVAL, () -> SignalHandle.watch(loop, Signal.SIGKILL, () -> {}));
    assertRefused(ErrorCode.ENOTSUP, () -> SignalHandle.watch(loop, Signal.SIGSEGV, () -> {}));
  }
}
