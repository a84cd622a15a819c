package dev.gyre.trace;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Phase;
import dev.gyre.loop.spi.PollReason;
import dev.gyre.loop.spi.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the loop does into events, and links each callback to its cause. It is locked because
 * pool threads report to it, and any thread may print or finish.
 */
final class Recorder implements LoopObserver, Inspector.Listener {
  /** The recorders of one trace share these. */
  static final class Numbers {
    private long lastTask;
    private long lastCallback;
  }

  private final LongSupplier clockNanos;
  private final Executor untimed;
  private final ClockLines clockLines;
  private final Inspector inspector;
  private final Consumer<Event> events;
  private final Waiting waiting = new Waiting();
  private final ArrayDeque<Run> running = new ArrayDeque<>();
  private final List<Lines> streams = new ArrayList<>();
  private final Steps steps;
  private final Numbers numbers;

  private long startNanos;
  private boolean seesFunctions;
  private boolean stepping;
  private boolean mayBeWaiting;
  private volatile boolean awaitingFunction;
  private Thread loopThread = Thread.currentThread();
  private Phase phase = Phase.MAIN;
  private long turn;
  private @Nullable Run lastRun;

  /**
   * What the loop made just ahead of the callback that it belongs to: a socket that a server
   * accepted, or the next period of a browser's interval.
   */
  private @Nullable Object madeAhead;

  /** {@code untimed} runs work off the timers' clock. */
  Recorder(LongSupplier clockNanos, Executor untimed, Inspector inspector, Consumer<Event> events) {
    this(clockNanos, untimed, inspector, events, new Numbers());
  }

  Recorder(
      LongSupplier clockNanos,
      Executor untimed,
      Inspector inspector,
      Consumer<Event> events,
      Numbers numbers) {
    this.numbers = numbers;
    this.untimed = untimed;
    this.clockLines = new ClockLines(inspector);
    this.clockNanos = clockNanos;
    this.inspector = inspector;
    this.events = events;
    this.steps = new Steps(events);
  }

  synchronized void begin(boolean statements) {
    seesFunctions = inspector.watch(this, statements);
    stepping = statements;
    startNanos = clockNanos.getAsLong();
  }

  /** For one of several loops, whose times all count from the clock's zero. */
  synchronized void beginAsLane() {
    stepping = true;
  }

  @Override
  public synchronized void turnStarted() {
    events.accept(new Event.Turn(now(), ++turn));
  }

  @Override
  public synchronized void phaseEntered(Phase entered) {
    flushStreams();
    phase = entered;
    events.accept(new Event.PhaseEntered(now(), entered));
  }

  @Override
  public synchronized void pollStarted(long timeoutMillis, PollReason reason) {
    events.accept(new Event.Poll(now(), timeoutMillis < 0 ? null : timeoutMillis, reason));
  }

  @Override
  public synchronized void scheduled(CallbackQueue queue, Object source) {
    Run current = running.peek();
    if (current == null && phase == Phase.TIMERS && queue == CallbackQueue.TIMER) {
      scheduleNextPeriod(source);
      return;
    } else if (current == null && phase == Phase.POLL && source instanceof Handle) {
      madeAhead = source;
      return;
    }
    List<Frame> stack = stack(queue == CallbackQueue.MICROTASK);
    Frame at = programFrame(stack);
    if (at == null && current != null) {
      at = current.place();
    }
    // With an empty stack it is the engine that queues a reaction, on behalf of what is running.
    boolean byGyre =
        stack.isEmpty() ? current == null || current.internal : !inspector.schedulesDirectly(stack);
    schedule(queue, source, inspector.label(label(queue, source), stack), current, at, byGyre);
  }

  private void scheduleNextPeriod(Object interval) {
    if (waiting.peek(interval) != null) {
      madeAhead = interval;
    } else if (lastRun != null) {
      scheduleFor(lastRun, CallbackQueue.TIMER, interval);
    }
  }

  private void scheduleFor(Run run, CallbackQueue queue, Object source) {
    schedule(queue, source, label(queue, source), run, run.start.at(), run.internal);
  }

  private void schedule(
      CallbackQueue queue,
      Object source,
      String label,
      @Nullable Run cause,
      @Nullable Frame at,
      boolean byGyre) {
    Event.Schedule event =
        new Event.Schedule(
            now(),
            ++numbers.lastTask,
            queue,
            label,
            cause == null ? Event.NONE : cause.start.callback(),
            at,
            source instanceof Timeout timeout ? timeout.delay().toMillis() : null,
            source instanceof Work);
    cancel(waiting.add(source, new Task(event, cause, byGyre)));
    events.accept(event);
  }

  @Override
  public synchronized void cancelled(Object source) {
    cancel(waiting.remove(source));
  }

  private void cancel(@Nullable Task task) {
    if (task != null) {
      events.accept(new Event.Cancel(now(), task.scheduled.task()));
    }
  }

  @Override
  public synchronized void callbackStarted(CallbackQueue queue, Object source) {
    flushStreams();
    loopThread = Thread.currentThread();
    Task awaited = waiting.take(queue, source);
    Task task = awaited != null ? awaited : waiting.opening(source);
    long time = now();
    Event.Start start =
        new Event.Start(
            time,
            ++numbers.lastCallback,
            queue,
            phase,
            turn,
            awaited == null ? label(queue, source) : awaited.scheduled.label(),
            task == null ? Event.NONE : task.scheduled.task(),
            task == null ? null : task.scheduled.at(),
            task == null ? null : task.cause(),
            task == null ? null : task.origin(),
            awaited == null ? null : time - awaited.scheduled.time(),
            task == null ? null : task.scheduled.delayMillis(),
            task == null ? null : task.poolTrip());
    boolean programsOwn =
        task != null && (!task.byGyre || (task.scheduled.pool() && start.at() != null));
    Run run = new Run(start, seesFunctions && !programsOwn);
    running.push(run);
    awaitingFunction = true;
    mayBeWaiting = false;
    events.accept(start);
    if (madeAhead != null) {
      scheduleFor(run, queue, madeAhead);
      madeAhead = null;
    }
  }

  @Override
  public synchronized void callbackEnded(@Nullable Throwable thrown) {
    if (running.isEmpty()) {
      return; // The trace was finished while this callback ran.
    }
    flushStreams();
    Run run = running.pop();
    lastRun = run;
    long time = now();
    String error = thrown == null ? null : inspector.describe(thrown);
    run.internal &= error == null;
    events.accept(
        new Event.End(
            time,
            run.start.callback(),
            time - run.start.time(),
            run.function,
            error,
            run.internal,
            steps.callbackEnded()));
  }

  @Override
  public synchronized void workStarted(Work work) {
    Task task = waiting.peek(work);
    if (task != null) {
      task.poolThread = Thread.currentThread().getName();
      task.workStarted = now();
    }
  }

  @Override
  public synchronized void workFinished(Work work) {
    Task task = waiting.peek(work);
    if (task != null) {
      task.workFinished = now();
    }
  }

  @Override
  public void functionEntered(Frame function) {
    if (awaitingFunction) {
      awaitingFunction = false;
      nameCallback(function);
    }
  }

  private synchronized void nameCallback(Frame function) {
    Run current = running.peek();
    if (current != null && current.function == null) {
      current.function = function;
      current.internal = false;
    }
  }

  @Override
  public synchronized void statementReached(Frame statement) {
    if (steps.admit(statement)) {
      // A busy wait ends by the real clock, so timers must see all of the time that passes in it.
      mayBeWaiting |= clockLines.includes(statement);
      if (mayBeWaiting) {
        recordStep(statement);
      } else {
        untimed.execute(() -> recordStep(statement));
      }
    }
  }

  @Override
  public synchronized void watchEnded() {
    seesFunctions = false;
  }

  private void recordStep(Frame statement) {
    List<Frame> stack = new ArrayList<>(inspector.stack(Steps.DEEPEST_STACK));
    if (!stack.isEmpty()) {
      // A stack knows where its callers are, but not how far the innermost function has got.
      stack.set(0, new Frame(stack.get(0).function(), statement.file(), statement.line()));
      steps.record(now(), stack);
    }
  }

  synchronized Lines openStream(String name) {
    Lines lines = new Lines((text, partial) -> printed(name, text, partial));
    streams.add(lines);
    return lines;
  }

  synchronized void write(Lines stream, byte[] bytes, int offset, int length) {
    stream.write(bytes, offset, length);
  }

  private void printed(String stream, String text, boolean partial) {
    boolean onLoop = Thread.currentThread().equals(loopThread);
    Run current = onLoop ? running.peek() : null;
    Frame at = onLoop && !partial ? programFrame(stack(false)) : null;
    CallbackQueue queue = phase == Phase.MAIN ? CallbackQueue.SCRIPT : CallbackQueue.IO;
    long callback = Event.NONE;
    if (current != null) {
      current.internal = false;
      queue = current.start.queue();
      callback = current.start.callback();
    }
    events.accept(new Event.Output(now(), text, stream, phase, queue, callback, at, partial));
  }

  synchronized void finish(@Nullable Long exitCode, @Nullable String message) {
    while (!running.isEmpty()) {
      callbackEnded(null);
    }
    flushStreams();
    events.accept(new Event.Finish(now(), exitCode, message));
  }

  private void flushStreams() {
    for (Lines stream : streams) {
      stream.flush();
    }
  }

  /**
   * Also brings the recorded stack up to date, which may have returned since the last statement.
   */
  private List<Frame> stack(boolean maybeAwaiting) {
    List<Frame> stack = inspector.stack(stepping ? Steps.DEEPEST_STACK : 1);
    if (stepping && !running.isEmpty()) {
      stack = maybeAwaiting ? steps.atLastStatement(stack) : stack;
      steps.record(now(), stack);
    }
    return stack;
  }

  private static @Nullable Frame programFrame(List<Frame> stack) {
    for (Frame frame : stack) {
      if (!frame.isBuiltIn()) {
        return frame;
      }
    }
    return null;
  }

  private static String label(CallbackQueue queue, Object source) {
    if (queue == CallbackQueue.MICROTASK
        || (source instanceof Runnable && !(source instanceof Work))) {
      return queue == CallbackQueue.IO ? "posted task" : Words.of(queue);
    }
    return source.toString();
  }

  private long now() {
    return (clockNanos.getAsLong() - startNanos) / 1000;
  }
}
