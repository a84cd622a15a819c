package dev.gyre.example;

import static dev.gyre.example.Traces.events;
import static dev.gyre.example.Traces.pick;
import static dev.gyre.trace.TraceFormat.JSONL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.loop.Profile;
import dev.gyre.loop.Timeout;
import dev.gyre.sim.Simulation;
import dev.gyre.trace.Inspector;
import dev.gyre.trace.Trace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RecordingTest {
  @Test
  void eachPrintedLineNamesItsPhaseAndQueue() throws IOException {
    String trace =
        Traces.record(
            JSONL,
            (simulation, loop, out) -> {
              loop.setTimeout(ofMillis(5), () -> out.println("timer"));
              loop.setImmediate(() -> loop.nextTick(() -> out.println("tick")));
              loop.setImmediate(() -> out.println("immediate"));
              loop.queueWork(() -> 1, (error, result) -> out.println("work"));
              loop.onWake(() -> {}).close(() -> out.println("closed"));
              loop.queueMicrotask(() -> out.println("microtask"));
              out.println("script");
            });

    assertThat(trace).startsWith("{\"format\":\"gyre-trace\",\"version\":1,");
    assertThat(events(trace, "output"))
        .map(event -> pick(event, "/text", "/phase", "/queue"))
        .containsExactly(
            "script main script",
            "microtask main microtask",
            "work poll io",
            "tick check tick",
            "immediate check immediate",
            "closed close close",
            "timer timers timer");
  }

  @Test
  void aCallbackHasItsCauseItsWaitAndItsRunningTime() throws IOException {
    String trace =
        Traces.record(
            JSONL,
            (simulation, loop, out) ->
                loop.setImmediate(
                    () -> {
                      simulation.block(ofMillis(2));
                      loop.setTimeout(ofMillis(10), () -> simulation.block(ofMillis(3)));
                    }));

    assertThat(events(trace, "start"))
        .map(event -> pick(event, "/callback", "/cause/callback", "/cause/time", "/waited"))
        .containsExactly("1 - - 0", "2 1 2000 10000");
    assertThat(events(trace, "end")).map(end -> pick(end, "/ran")).containsExactly("2000", "3000");
    assertThat(events(trace, "poll"))
        .map(event -> pick(event, "/timeoutMs", "/reason"))
        .containsExactly("0 immediate-queued", "10 nearest-timer");
  }

  @Test
  void aJavaProgramGetsItsOwnLinesAndSource() throws IOException {
    String trace =
        Traces.record(
            Trace.as(JSONL).inspector(Inspector.forJava(Path.of("src/test/java"))),
            Profile.NODE24,
            (simulation, loop, out) -> {
              loop.nextTick(() -> {}); // The line that is looked for.
            });

    JsonNode at = events(trace, "start").get(0).get("at");
    assertThat(at.get("file").asText()).isEqualTo("dev/gyre/example/RecordingTest.java");
    assertThat(events(trace, "source").get(0).get("text").asText().lines())
        .element(at.get("line").asInt() - 1)
        .asString()
        .endsWith("// The line that is looked for.");
  }

  @Test
  void oneRunnableQueuedTwiceKeepsBothCauses() throws IOException {
    Runnable shared = () -> {};
    String trace =
        Traces.record(
            JSONL,
            (simulation, loop, out) -> {
              loop.nextTick(() -> loop.queueMicrotask(shared));
              loop.nextTick(() -> loop.queueMicrotask(shared));
            });

    assertThat(events(trace, "start"))
        .map(event -> pick(event, "/queue", "/cause/callback"))
        .containsExactly("tick -", "tick -", "microtask 1", "microtask 2");
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void eachPeriodOfAnIntervalIsCausedByTheOneBefore(Profile profile) throws IOException {
    String trace =
        Traces.record(
            Trace.as(JSONL),
            profile,
            (simulation, loop, out) -> {
              Timeout interval = loop.setInterval(ofMillis(10), () -> {});
              loop.setTimeout(ofMillis(35), interval::cancel);
            });

    assertThat(events(trace, "start"))
        .map(event -> pick(event, "/label", "/cause/callback", "/waited"))
        .containsExactly(
            "interval of 10 ms - 10000",
            "interval of 10 ms 1 10000",
            "interval of 10 ms 2 10000",
            "timeout of 35 ms - 35000");
    assertThat(events(trace, "cancel")).map(event -> pick(event, "/task")).containsExactly("5");
  }

  @Test
  void refreshingATimerReplacesItsTask() throws IOException {
    String trace =
        Traces.record(
            JSONL,
            (simulation, loop, out) ->
                loop.setTimeout(ofMillis(4), loop.setTimeout(ofMillis(10), () -> {})::refresh));

    assertThat(events(trace, "cancel")).map(event -> pick(event, "/task")).containsExactly("1");
    assertThat(events(trace, "start"))
        .map(event -> pick(event, "/task", "/time"))
        .containsExactly("2 4000", "3 14000");
  }

  @Test
  void poolWorkIsFollowedFromSubmissionToDelivery() throws IOException {
    String trace =
        Traces.record(
            JSONL,
            (simulation, loop, out) -> {
              loop.queueWork(
                  () -> {
                    simulation.block(ofMillis(7));
                    return "done";
                  },
                  (error, result) -> {});
              simulation.block(ofMillis(1));
            });

    assertThat(events(trace, "start"))
        .map(event -> pick(event, "/work/started", "/work/finished", "/waited"))
        .containsExactly("1000 8000 8000");
  }

  @Test
  void anUnfinishedLineStaysWithItsCallbackAndNoCharacterIsSplit() throws IOException {
    byte[] bytes = "你好\n".getBytes(UTF_8);
    String trace =
        Traces.record(
            JSONL,
            (simulation, loop, out) -> {
              loop.nextTick(() -> out.write(bytes, 0, 4));
              loop.nextTick(() -> out.write(bytes, 4, 3));
            });

    assertThat(events(trace, "output"))
        .map(event -> pick(event, "/text", "/callback", "/partial"))
        .containsExactly("你 1 true", "好 2 -");
  }

  @Test
  void whatACallbackThrowsIsRecorded() throws IOException {
    String trace =
        Traces.record(
            JSONL,
            (simulation, loop, out) -> {
              loop.onUncaughtError(error -> {});
              loop.nextTick(
                  () -> {
                    throw new IllegalStateException("boom");
                  });
            });

    assertThat(pick(events(trace, "end").get(0), "/error"))
        .isEqualTo("java.lang.IllegalStateException: boom");
  }

  @Test
  void aFullDiskFailsTheTraceButNotTheProgram() throws IOException {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    AtomicInteger ran = new AtomicInteger();
    try (Simulation simulation = Simulation.create()) {
      Trace trace = Trace.as(JSONL).record(simulation.loop(), full);
      for (int i = 0; i < 30_000; i++) {
        simulation.loop().nextTick(ran::incrementAndGet);
      }
      simulation.loop().run();

      assertThat(ran).hasValue(30_000);
      assertThatIOException().isThrownBy(trace::close).withMessage("No space left on device");
    }
  }
}
