package dev.gyre.cli.trace;

import dev.gyre.cli.program.NodeInspector;
import dev.gyre.engine.Bytes;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Stdio;
import dev.gyre.trace.Trace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A trace of a Node program, which stands between the program and its standard streams. */
public final class ProgramTrace implements Stdio {
  private final Stdio streams;
  private final IntPredicate passesOn;
  private volatile @Nullable Trace trace;

  private ProgramTrace(Stdio streams, IntPredicate passesOn) {
    this.streams = streams;
    this.passesOn = passesOn;
  }

  /**
   * Has the program recorded into {@code out} from its first line on.
   *
   * @param passesOn which descriptors the program's output still reaches
   */
  public static ProgramTrace attach(
      NodeOptions options, Trace.Builder settings, OutputStream out, IntPredicate passesOn) {
    ProgramTrace traced = new ProgramTrace(options.stdio(), passesOn);
    options.stdio(traced).onStart(node -> traced.start(node, settings, out));
    return traced;
  }

  private void start(NodeInstance node, Trace.Builder settings, OutputStream out) {
    try {
      trace = settings.inspector(new NodeInspector(node)).record(node.loop(), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** There is no trace of a program that was refused or stopped before its first line. */
  public void finish(int exitCode) throws IOException {
    try (Trace started = trace) {
      if (started != null) {
        started.setExitCode(exitCode);
      }
    }
  }

  /** Ends the trace of a program that did not end by itself. Safe from any thread. */
  public void abandon(String reason) throws IOException {
    try (Trace started = trace) {
      if (started != null) {
        started.setStopReason(reason);
      }
    }
  }

  @Override
  public void write(int fd, ByteBuffer bytes) {
    byte[] copy = Bytes.readAll(bytes);
    Trace started = trace;
    if (passesOn.test(fd) || started == null) {
      streams.write(fd, ByteBuffer.wrap(copy));
    }
    if (started != null) {
      (fd == 1 ? started.out() : started.err()).write(copy, 0, copy.length);
    }
  }

  @Override
  public InputStream input() {
    return streams.input();
  }
}
