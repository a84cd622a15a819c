package dev.gyre.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cli.program.NodeInspector;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Stdio;
import dev.gyre.trace.Frame;
import dev.gyre.trace.diagnostics.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Prints what the diagnostics find, on a program's standard error. Safe from any thread. */
record Reports(Stdio stdio) {
  void print(String report) {
    stdio.write(2, UTF_8.encode("gyre: " + report + "\n"));
  }

  static String describe(List<Frame> stack) {
    return stack.stream().map(frame -> "\n    at " + frame).collect(Collectors.joining());
  }

  void warnWhenBlocked(NodeOptions options, Duration limit) {
    options.onStart(
        node -> {
          Watchdog watchdog =
              Watchdog.watch(node.loop(), limit, new NodeInspector(node), this::printBlockage);
          node.onClose(watchdog::close);
        });
  }

  private void printBlockage(Watchdog.Blockage blockage) {
    print(
        "%s has blocked the loop for %d ms%s"
            .formatted(
                blockage.culprit(),
                blockage.soFar().toMillis(),
                blockage.stack().isEmpty()
                    ? ", inside a native call or just before it ended"
                    : describe(blockage.stack())));
  }
}
