package dev.gyre.trace;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LaneTracer;
import dev.gyre.loop.spi.Phase;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Has a recorder for each loop, and marks where their events change over. */
final class LaneRecording implements LaneTracer.Recording {
  private final String program;
  private final OutputStream out;
  private final Inspector inspector =
      Inspector.forJava(Path.of("src/test/java"), Path.of("src/main/java"));
  private final Thread javaThread = Thread.currentThread();
  private final Recorder.Numbers numbers = new Recorder.Numbers();
  private final Outbox outbox;
  private @Nullable LongSupplier clockNanos;
  private String lane = "";

  LaneRecording(String program, OutputStream out) throws IOException {
    this.program = program;
    this.out = out;
    outbox =
        Outbox.into(new SourceEmbedder(inspector, new PageWriter(out, /* internals= */ false)));
  }

  @Override
  public void add(String name, EventLoop loop) {
    LoopControl control = LoopControl.of(loop);
    if (clockNanos == null) {
      clockNanos = control.backend()::peekNanos;
      outbox.accept(new Event.Header(program, loop.profile(), loop.backendName()));
    }
    lane = name;
    outbox.accept(new Event.Lane(now(), name, /* isNew= */ true));
    Inspector lines = Thread.currentThread().equals(javaThread) ? inspector : new Unseen();
    Recorder recorder =
        new Recorder(clockNanos, Runnable::run, lines, event -> emit(name, event), numbers);
    recorder.beginAsLane();
    control.addObserver(recorder);
  }

  @Override
  public void print(String name, String text, boolean isFault) {
    String stream = isFault ? "stderr" : "stdout";
    emit(
        name,
        new Event.Output(
            now(), text, stream, Phase.MAIN, CallbackQueue.SCRIPT, Event.NONE, null, false));
  }

  @Override
  public void finish(@Nullable String failure) {
    outbox.accept(new Event.Finish(now(), null, failure));
    try (out) {
      outbox.awaitWritten();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write the trace of " + program, e);
    }
  }

  private void emit(String name, Event event) {
    if (!name.equals(lane)) {
      lane = name;
      outbox.accept(new Event.Lane(now(), name, /* isNew= */ false));
    }
    outbox.accept(event);
  }

  /** For a Node program, whose Java stack has none of its lines. */
  private static final class Unseen implements Inspector {
    @Override
    public List<Frame> stack(int limit) {
      return List.of();
    }

    @Override
    public List<Frame> stackOf(Thread loopThread) {
      return List.of();
    }

    @Override
    public @Nullable String source(String file) {
      return null;
    }
  }

  private long now() {
    return requireNonNull(clockNanos).getAsLong() / 1000;
  }
}
