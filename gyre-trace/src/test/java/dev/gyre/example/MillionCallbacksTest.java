package dev.gyre.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.Simulation;
import dev.gyre.trace.Frame;
import dev.gyre.trace.Inspector;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MillionCallbacksTest {
  @Test
  void aChainOfAMillionIsTracedInASmallHeap() throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                Chain.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String lines = new String(child.getInputStream().readAllBytes(), UTF_8);

    assertThat(child.waitFor()).isZero();
    assertThat(Long.parseLong(lines.strip())).isGreaterThan(3_000_000);
  }

  /** Each callback is the cause of the next, so keeping causes alive would keep them all. */
  static final class Chain {
    private Chain() {}

    public static void main(String[] args) throws IOException {
      LineCounter counter = new LineCounter();
      try (Simulation simulation = Simulation.create();
          Trace ignored =
              Trace.as(TraceFormat.JSONL)
                  .inspector(new OneLine())
                  .record(simulation.loop(), counter)) {
        link(simulation.loop(), 1_000_000);
        simulation.loop().run();
      }
      System.out.println(counter.lines);
    }

    private static void link(EventLoop loop, int left) {
      if (left % 100 != 0) {
        loop.nextTick(() -> link(loop, left - 1));
      } else if (left > 0) {
        loop.setImmediate(() -> link(loop, left - 1));
      }
    }
  }

  /** Spares the test a million walks of the stack, which take time but no lasting memory. */
  private static final class OneLine implements Inspector {
    @Override
    public List<Frame> stack(int limit) {
      return List.of(new Frame("link", "Chain.java", 1));
    }

    @Override
    public List<Frame> stackOf(Thread loopThread) {
      return stack(1);
    }

    @Override
    public String source(String file) {
      return "link()";
    }
  }

  private static final class LineCounter extends OutputStream {
    long lines;

    @Override
    public void write(int value) {
      lines += value == '\n' ? 1 : 0;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int i = offset; i < offset + length; i++) {
        write(bytes[i]);
      }
    }
  }
}
