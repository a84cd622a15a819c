package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UnsupportedModulesTest {
  @Test
  void theyLoadAndSayWhatIsMissingOnlyWhenUsed() {
    var outcome =
        Programs.run(
            """
            console.log(cluster.isPrimary, http2.constants.HTTP2_HEADER_PATH, inspector.url());
            class Response extends http2.Http2ServerResponse {}
            for (const use of [
              cluster.fork, domain.create, () => new Response(), repl.start,
              trace_events.createTracing, v8.writeHeapSnapshot, () => new wasi.WASI(),
              () => v8.setFlagsFromString('--expose-gc --jitless'),
            ]) {
              try {
                use();
              } catch (error) {
                console.log(error.code, error.message);
              }
            }
            """);

    assertThat(outcome.stdout().lines())
        .containsExactly(
            "true :path undefined",
            "ERR_NOT_SUPPORTED cluster.fork is not supported by Gyre",
            "ERR_NOT_SUPPORTED domain.create is not supported by Gyre",
            "ERR_NOT_SUPPORTED http2.Http2ServerResponse is not supported by Gyre",
            "ERR_NOT_SUPPORTED repl.start is not supported by Gyre",
            "ERR_NOT_SUPPORTED trace_events.createTracing is not supported by Gyre",
            "ERR_NOT_SUPPORTED v8.writeHeapSnapshot is not supported by Gyre",
            "ERR_NOT_SUPPORTED wasi.WASI is not supported by Gyre",
            "ERR_NOT_SUPPORTED Setting --jitless while the program runs is not supported by Gyre");
  }
}
