package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.control.UntimedObserver;
import dev.gyre.loop.spi.LoopObserver;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A recording of what a loop does and why.
 *
 * <pre>{@code
 * try (EventLoop loop = EventLoop.create();
 *     Trace trace = Trace.as(TraceFormat.TEXT).record(loop, System.out)) {
 *   loop.queueMicrotask(() -> trace.out().println("microtask"));
 *   loop.nextTick(() -> trace.out().println("tick"));
 *   loop.run();
 * }
 * }</pre>
 *
 * <p>The trace is written as the loop runs, by a thread of its own. Every method here is safe from
 * any thread.
 */
public final class Trace implements Closeable {
  private final EventLoop loop;
  private final Recorder recorder;
  private final LoopObserver observer;
  private final Outbox outbox;
  private final PrintStream out;
  private final PrintStream err;
  private volatile @Nullable Long exitCode;
  private volatile @Nullable String message;

  private Trace(EventLoop loop, Recorder recorder, LoopObserver observer, Outbox outbox) {
    this.loop = loop;
    this.recorder = recorder;
    this.observer = observer;
    this.outbox = outbox;
    this.out = stream("stdout");
    this.err = stream("stderr");
  }

  /** Starts choosing the settings of a trace in {@code format}. */
  public static Builder as(TraceFormat format) {
    return new Builder(requireNonNull(format, "format"));
  }

  /** Takes the program's output: each line is recorded with the callback that printed it. */
  public PrintStream out() {
    return out;
  }

  /** As {@link #out}, for the program's errors. */
  public PrintStream err() {
    return err;
  }

  /** Has the trace end with the program's exit code. */
  public void setExitCode(int code) {
    exitCode = (long) code;
  }

  /** Has the trace end by saying why the program was stopped early. */
  public void setStopReason(String reason) {
    message = requireNonNull(reason, "reason");
  }

  /**
   * Stops recording and waits until the whole trace is written. It leaves the stream open.
   *
   * @throws IOException if writing failed, now or earlier; the loop was not disturbed by that
   */
  @Override
  public void close() throws IOException {
    if (loop.isLoopThread()) {
      LoopControl.of(loop).removeObserver(observer);
    }
    recorder.finish(exitCode, message);
    outbox.awaitWritten();
  }

  private PrintStream stream(String name) {
    Lines lines = recorder.openStream(name);
    LoopControl control = LoopControl.of(loop);
    OutputStream recorded =
        new OutputStream() {
          @Override
          public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            control.untimed(() -> recorder.write(lines, bytes, offset, length));
          }
        };
    return new PrintStream(recorded, false, UTF_8);
  }

  /** Settings for recording a trace, or for turning a stored one into another format. */
  public static final class Builder {
    private final TraceFormat format;
    private String program = "Java program";
    private @Nullable Inspector inspector;
    private boolean internals;
    private boolean color;
    private boolean statements;
    private Supplier<@Nullable Question> question = () -> null;

    private Builder(TraceFormat format) {
      this.format = format;
    }

    /** The name that a new recording goes by. */
    public Builder program(String name) {
      this.program = requireNonNull(name, "name");
      return this;
    }

    /** How to find the program's lines and sources. The default is {@link Inspector#forJava}. */
    public Builder inspector(Inspector inspector) {
      this.inspector = requireNonNull(inspector, "inspector");
      return this;
    }

    /** Whether to show Gyre's own callbacks too. {@link TraceFormat#JSONL} always holds them. */
    public Builder internals(boolean shown) {
      this.internals = shown;
      return this;
    }

    /** Whether {@link TraceFormat#TEXT} uses a terminal's colours. */
    public Builder color(boolean used) {
      this.color = used;
      return this;
    }

    /**
     * Whether to record the whole call stack, for the page: at each statement if the inspector
     * reports them, and otherwise wherever the program schedules or prints.
     */
    public Builder statements(boolean recorded) {
      this.statements = recorded;
      return this;
    }

    /**
     * Ends the trace by saying why one of two printed lines came before the other. Each is given by
     * its text, or a part of it.
     *
     * @throws IllegalStateException unless the format is {@link TraceFormat#TEXT}
     */
    public Builder why(String line, String otherLine) {
      if (format != TraceFormat.TEXT) {
        throw new IllegalStateException("Only a text trace can say why");
      }
      requireNonNull(line, "line");
      requireNonNull(otherLine, "otherLine");
      this.question = () -> new Question(line, otherLine);
      return this;
    }

    /**
     * Starts recording {@code loop} into {@code out}.
     *
     * @throws IllegalStateException if this is not the loop's thread
     */
    public Trace record(EventLoop loop, OutputStream out) throws IOException {
      if (!loop.isLoopThread()) {
        throw new IllegalStateException("A trace must be started on the loop's thread");
      }
      Inspector chosen = Objects.requireNonNullElseGet(inspector, Inspector::forJava);
      Outbox outbox = Outbox.into(new SourceEmbedder(chosen, sink(out)));
      outbox.accept(new Event.Header(program, loop.profile(), loop.backendName()));
      Rehearsal.run(chosen);
      LoopControl control = LoopControl.of(loop);
      Recorder recorder =
          new Recorder(control.backend()::peekNanos, control::untimed, chosen, outbox);
      recorder.begin(statements);
      LoopObserver observer = new UntimedObserver(control, recorder);
      control.addObserver(observer);
      return new Trace(loop, recorder, observer, outbox);
    }

    /**
     * Writes a trace that was stored as {@link TraceFormat#JSONL} in this format.
     *
     * @throws TraceFileException if a line is at fault; what came before it has been written
     */
    public void convert(InputStream stored, OutputStream out) throws IOException {
      EventReader.read(stored, sink(out));
    }

    private Sink sink(OutputStream out) throws IOException {
      return switch (format) {
        case TEXT -> new TextWriter(out, internals, color, question.get());
        case JSONL -> new EventWriter(out);
        case PERFETTO -> new PerfettoWriter(out, internals);
        case HTML -> new PageWriter(out, internals);
      };
    }
  }
}
