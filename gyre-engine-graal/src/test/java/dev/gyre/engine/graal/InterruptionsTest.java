package dev.gyre.engine.graal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.engine.EngineOptions;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract cannot tell when a wait has begun. Here the thread's state does. */
@Timeout(60)
class InterruptionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"wait()", "Promise.resolve().then(wait)"})
  void aWaitThatHasBegunEndsWithTheReason(String start) {
    Error stop = new AssertionError("stop");
    Thread waiter = Thread.currentThread();
    try (GraalWorld world = new GraalWorld(EngineOptions.DEFAULT)) {
      world.run(
          "globalThis.wait = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)");
      Thread stopper =
          new Thread(
              () -> {
                while (waiter.getState() == Thread.State.RUNNABLE
                    || !GraalInternals.isInAtomicsWait(waiter)) {
                  Thread.onSpinWait();
                }
                world.engine.interrupt(stop);
              });
      stopper.setDaemon(true);
      stopper.start();

      assertThatThrownBy(() -> world.run(start)).isSameAs(stop);
    }
  }
}
