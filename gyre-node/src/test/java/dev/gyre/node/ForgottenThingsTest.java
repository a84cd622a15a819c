package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The program needs a flag, which a recorded case cannot have. Node 24 prints the same. */
class ForgottenThingsTest {
  @Test
  void whatAProgramDropsUnfinishedIsFreed() {
    Programs.Outcome outcome =
        Programs.run(
            Path.of("src/test/memory/forgotten-things.js"),
            options -> options.flags(List.of("--expose-gc", "--no-warnings")));
    String expected =
        """
        a target outlives its job: true
        it is finalized: true
        [ 'target' ] undefined false
        util.aborted stops listening: true
        AbortSignal.any is released: true
        one with a listener is not: true
        a forgotten FileHandle is closed: true
        [ 'Closing file descriptor FD on garbage collection' ] true
        unread bodies lose their sockets: true
        [ '/stream', '/reading' ]
        the others arrive whole: 131073 131073
        """;
    assertThat(outcome).isEqualTo(new Programs.Outcome(expected, "", 0));
  }
}
