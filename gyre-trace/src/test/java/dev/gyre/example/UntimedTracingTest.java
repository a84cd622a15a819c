package dev.gyre.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.Backend;
import dev.gyre.trace.Frame;
import dev.gyre.trace.Inspector;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On a clock that passes for real, but only moves when the loop sleeps or the test says so. */
class UntimedTracingTest {
  private static final long MILLI = 1_000_000;

  private final EventLoop real = EventLoop.builder().backend("nio").build();
  private final List<String> order = new ArrayList<>();
  private long nanos;
  private Inspector.Listener listener;

  /** Takes a second for each stack. */
  private final class SlowInspector implements Inspector {
    @Override
    public List<Frame> stack(int limit) {
      nanos += 1000 * MILLI;
      return List.of(line(1));
    }

    @Override
    public List<Frame> stackOf(Thread loopThread) {
      return List.of();
    }

    @Override
    public String source(String file) {
      return "work();\nwhile (Date.now() < end);";
    }

    @Override
    public boolean watch(Listener watcher, boolean statements) {
      listener = watcher;
      return true;
    }
  }

  @AfterEach
  void closeTheRealLoop() {
    real.close();
  }

  private static Frame line(int number) {
    return new Frame("", "main.js", number);
  }

  private EventLoop open(Profile profile) {
    Object backend =
        Proxy.newProxyInstance(
            Backend.class.getClassLoader(),
            new Class<?>[] {Backend.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "nowNanos", "peekNanos" -> nanos;
                  case "poll" -> nanos += (long) arguments[0] * MILLI;
                  case "close" -> null;
                  default -> method.invoke(LoopControl.of(real).backend(), arguments);
                });
    return LoopControl.createLoop((Backend) backend, profile);
  }

  /** Returns how long the timer took by the backend's clock. */
  private long race(Profile profile, int statementLine) throws IOException {
    Trace.Builder settings = Trace.as(TraceFormat.JSONL).inspector(new SlowInspector());
    try (EventLoop loop = open(profile);
        Trace trace = settings.statements(true).record(loop, OutputStream.nullOutputStream())) {
      loop.setImmediate(() -> order.add("immediate"));
      long start = nanos;
      loop.setTimeout(Duration.ofMillis(100), () -> order.add("timer"));
      trace.out().print("printed\n");
      listener.statementReached(line(statementLine));
      loop.run();
      return (nanos - start) / MILLI;
    }
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void tracingMakesATimerLateRatherThanDue(Profile profile) throws IOException {
    assertThat(race(profile, 1)).isEqualTo(3 * 1000 + 100);
    assertThat(order).containsExactly("immediate", "timer");
  }

  @Test
  void theTimeOfABusyWaitCountsThoughItIsTraced() throws IOException {
    race(Profile.NODE24, 2);

    assertThat(order).containsExactly("timer", "immediate");
  }

  @Test
  void aPauseThatIsNeverResumedDoesNotStopTheTimers() {
    try (EventLoop loop = open(Profile.NODE24)) {
      LoopControl.of(loop).pauseTimers();
      nanos += 500 * MILLI;
      loop.setTimeout(Duration.ofMillis(100), () -> order.add("at " + nanos / MILLI));
      loop.run();
    }

    assertThat(order).containsExactly("at 600");
  }
}
