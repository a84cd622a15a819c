package dev.gyre.cli.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.search.Abandoned;
import dev.gyre.sim.internal.search.Subject;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The trace of a failure that a search has found, made on the engine that found it. */
public final class ReplayTrace {
  private static final int LONGEST_BYTES = 16 << 20;

  private final ByteArrayOutputStream text = new ByteArrayOutputStream();
  private final String title;
  private @Nullable ProgramTrace trace;
  private volatile @Nullable Integer exitCode;

  private ReplayTrace(String title) {
    this.title = title;
  }

  /** In the stored format. It is empty if it would be too long, or the search's time is up. */
  public static String of(
      Subject<?> subject, SavedSchedule saved, String title, SearchedRuns runs) {
    ReplayTrace replay = new ReplayTrace(title);
    Rerun rerun = new Rerun(saved);
    boolean isWhole = true;
    try {
      runs.watch(
          replay::attach,
          () -> subject.run(saved.settings(), rerun.chooser(), rerun.needsStacks()));
    } catch (Abandoned | Halt unfinished) {
      isWhole = false;
    }
    return replay.finish() && isWhole ? replay.text.toString(UTF_8) : "";
  }

  private void attach(NodeOptions options) {
    Trace.Builder settings = Trace.as(TraceFormat.JSONL).program(title).statements(true);
    trace = ProgramTrace.attach(options, settings, bounded(), fd -> true);
    options.onExit(code -> exitCode = code);
  }

  private boolean finish() {
    Integer code = exitCode;
    try {
      if (trace != null && code != null) {
        trace.finish(code);
      } else if (trace != null) {
        trace.abandon("The program did not end by itself.");
      }
      return trace != null;
    } catch (IOException tooLong) {
      return false;
    }
  }

  private OutputStream bounded() {
    return new FilterOutputStream(text) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        if (text.size() + length > LONGEST_BYTES) {
          throw new IOException("The trace is too long for a report");
        }
        text.write(bytes, offset, length);
      }
    };
  }
}
