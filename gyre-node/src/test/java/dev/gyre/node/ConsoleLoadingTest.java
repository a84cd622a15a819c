package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ConsoleLoadingTest {
  @Test
  void plainValuesArePrintedWithoutLoadingInspectOrStreams() {
    var outcome =
        Programs.run(
            "",
            options ->
                options.environment(Map.of()).mainBuiltin("internal/probes/console-loading"));

    assertThat(outcome.stdout().lines())
        .containsExactly(
            "text 1.5 true null undefined",
            "loaded: ",
            "{ an: 'object' }",
            "loaded: internal/util/inspect");
  }
}
