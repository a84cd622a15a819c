package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.cli.program.NodeInspector;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.trace.Frame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RunawayExpressionTest {
  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void theWatchdogsStackEndsAtTheExpression(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("a.js"),
            """
            const text = 'a'.repeat(80) + 'b';
            function check() {
              return /^(a+)+\\1$/.test(text);
            }
            console.log('starting');
            check();
            """);
    CompletableFuture<NodeInspector> inspector = new CompletableFuture<>();
    CompletableFuture<Boolean> started = new CompletableFuture<>();
    NodeOptions options =
        Launch.options(new Invocation(List.of(), List.of(file.toString())), EventLoop.builder())
            .engine(Traced.installed("v8"))
            .stdio((fd, bytes) -> started.complete(true))
            .onStart(node -> inspector.complete(new NodeInspector(node)));
    NodeInstance node = new NodeInstance(options);
    CompletableFuture<Integer> exit = node.start();
    started.join();

    // Three in a row cannot all fall before the match has begun.
    Frame expression = new Frame("check", file.toString(), 3);
    for (int inARow = 0; inARow < 3; ) {
      inARow = inspector.join().stackOf(node.thread()).indexOf(expression) == 0 ? inARow + 1 : 0;
    }
    node.terminate(7);

    assertThat(exit.join()).isEqualTo(7);
  }
}
