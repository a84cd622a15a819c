package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class MisuseTest extends LoopFixture {
  private static void onAnotherThread(Runnable action) {
    CompletableFuture.runAsync(action, task -> new Thread(task, "intruder").start()).join();
  }

  @Test
  void anotherThreadIsToldWhatToCall() {
    Timeout timer = loop.setTimeout(ms(1), say("timer"));
    assertThatThrownBy(() -> onAnotherThread(() -> loop.nextTick(say("tick"))))
        .cause()
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("nextTick()", "intruder", "loop.execute(");
    assertThatThrownBy(() -> onAnotherThread(timer::cancel)).hasMessageContaining("cancel()");
    runAndExpect("timer");
  }

  @Test
  void anIdleLoopCanBeHandedToAnotherThread() {
    loop.setImmediate(() -> log.add(Thread.currentThread().getName()));
    onAnotherThread(loop::run);
    assertThat(log).containsExactly("intruder");
    assertThat(loop.isLoopThread()).isFalse();
  }

  @Test
  void aRunningLoopCannotBeRunOrClosed() {
    loop.onUncaughtError(error -> log.add(error.getMessage()));
    loop.setImmediate(loop::run);
    loop.setImmediate(loop::close);
    loop.setImmediate(() -> onAnotherThread(loop::run));
    loop.run();
    assertThat(log)
        .satisfiesExactly(
            message -> assertThat(message).contains("run() was called inside", "stop()"),
            message -> assertThat(message).contains("close() was called inside"),
            message -> assertThat(message).contains("run() was called on thread \"intruder\""));
  }

  @Test
  void aClosedLoopRefusesWork() {
    loop.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> loop.setImmediate(() -> {}))
        .withMessage("setImmediate() was called on a closed loop");
    assertThatThrownBy(() -> loop.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void badSettingsAreNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EventLoop.builder().backend("kqueue").build())
        .withMessageContainingAll("kqueue", "nio");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EventLoop.builder().poolSize(0))
        .withMessageContaining("from 1 to 1024");
  }

  @Test
  void aSimulationThatWouldWaitForEverFails() {
    loop.onWake(() -> {});
    assertThatThrownBy(loop::run).hasMessageContaining("for ever");
  }
}
