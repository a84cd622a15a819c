package dev.gyre.example;

import static dev.gyre.example.Traces.pick;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.loop.EventLoop;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.Test;

class PerfettoFormatTest {
  private static List<JsonNode> where(JsonNode trace, String field, String value) {
    return trace
        .get("traceEvents")
        .valueStream()
        .filter(e -> pick(e, field).equals(value))
        .toList();
  }

  @Test
  void anArrowLeadsFromTheCauseToTheCallback() throws IOException {
    JsonNode trace =
        Traces.JSON.readTree(
            Traces.record(
                TraceFormat.PERFETTO,
                (simulation, loop, out) ->
                    loop.setImmediate(
                        () -> {
                          simulation.block(ofMillis(1));
                          loop.setTimeout(ofMillis(5), () -> simulation.block(ofMillis(2)));
                          simulation.block(ofMillis(1));
                        })));

    assertThat(where(trace, "/ph", "X"))
        .map(slice -> pick(slice, "/name", "/ts", "/dur"))
        .contains(
            "immediate 0 2000", "poll 2000 4000", "timeout of 5 ms 6000 2000", "turn 1 0 2000");
    assertThat(where(trace, "/cat", "cause"))
        .map(end -> pick(end, "/ph", "/id", "/ts"))
        .containsExactly("s 1 1000", "f 1 6000");
  }

  @Test
  void eachPoolThreadHasATrack() throws IOException {
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    CyclicBarrier bothWorking = new CyclicBarrier(2);
    try (EventLoop loop = EventLoop.create();
        Trace ignored = Trace.as(TraceFormat.PERFETTO).record(loop, written)) {
      loop.queueWork(bothWorking::await, (error, result) -> {});
      loop.queueWork(bothWorking::await, (error, result) -> {});
      loop.run();
    }
    JsonNode trace = Traces.JSON.readTree(written.toByteArray());

    assertThat(where(trace, "/name", "thread_name"))
        .map(track -> pick(track, "/args/name"))
        .contains("gyre-pool-1", "gyre-pool-2");
    assertThat(where(trace, "/cat", "pool"))
        .map(slice -> pick(slice, "/tid"))
        .containsExactly("4", "5");
  }
}
