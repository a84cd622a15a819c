package dev.gyre.loop.turn;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Machinery;
import dev.gyre.loop.Profile;
import dev.gyre.loop.Request;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.timers.TimeoutImpl;
import dev.gyre.loop.timers.TimerHandleImpl;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What is behind {@link EventLoop}. */
public final class EventLoopImpl extends EventLoop {
  private final Loop core;
  private final LoopPromises promises;

  public EventLoopImpl(Backend backend, Profile profile) {
    core = new Loop(backend, profile);
    promises = new LoopPromises(core);
  }

  public static Loop coreOf(EventLoop loop) {
    return ((EventLoopImpl) loop).core;
  }

  @Override
  public TimeoutImpl setTimeout(Duration delay, Runnable callback) {
    return core.timers.create(delay, checked("setTimeout", callback), false);
  }

  @Override
  public TimeoutImpl setInterval(Duration period, Runnable callback) {
    return core.timers.create(period, checked("setInterval", callback), true);
  }

  @Override
  public ImmediateImpl setImmediate(Runnable callback) {
    return core.immediates.add(checked("setImmediate", callback));
  }

  @Override
  public void nextTick(Runnable callback) {
    core.dispatcher.nextTick(checked("nextTick", callback));
  }

  @Override
  public void queueMicrotask(Runnable callback) {
    core.dispatcher.queueMicrotask(checked("queueMicrotask", callback));
  }

  @Override
  public void execute(Runnable task) {
    core.mailbox.post(requireNonNull(task, "task"));
  }

  @Override
  public <T extends @Nullable Object> Request queueWork(
      Callable<T> work, BiConsumer<@Nullable Throwable, @Nullable T> done) {
    return new PoolRequest<T>(
            core, "work", requireNonNull(work, "work"), checked("queueWork", done))
        .submit();
  }

  @Override
  public TimerHandleImpl newTimer(Runnable callback) {
    return TimerHandleImpl.forUser(core.timerPhase, checked("newTimer", callback));
  }

  @Override
  public PhaseHandleImpl onIdle(Runnable callback) {
    return new PhaseHandleImpl(core, core.idle, checked("onIdle", callback));
  }

  @Override
  public PhaseHandleImpl onPrepare(Runnable callback) {
    return new PhaseHandleImpl(core, core.prepare, checked("onPrepare", callback));
  }

  @Override
  public PhaseHandleImpl onCheck(Runnable callback) {
    return new PhaseHandleImpl(core, core.check, checked("onCheck", callback));
  }

  @Override
  public AsyncHandleImpl onWake(Runnable callback) {
    return new AsyncHandleImpl(core, checked("onWake", callback));
  }

  @Override
  public void onUncaughtError(Consumer<Throwable> handler) {
    core.dispatcher.uncaughtHandler = checked("onUncaughtError", handler);
  }

  @Override
  public boolean run(RunMode mode) {
    return core.run(requireNonNull(mode, "mode"), /* drainFirst= */ true);
  }

  @Override
  public void stop() {
    core.owner.check("stop");
    core.stop();
  }

  @Override
  public boolean isAlive() {
    core.owner.check("isAlive");
    return core.isAlive();
  }

  @Override
  public InstantSource clock() {
    return () -> Instant.ofEpochMilli(core.backend.epochMillis());
  }

  @Override
  public RandomGenerator random() {
    core.owner.check("random");
    return core.shared(RandomGenerator.class, core.backend::random);
  }

  @Override
  public boolean isLoopThread() {
    return core.owner.isCurrentThread();
  }

  @Override
  public Profile profile() {
    return core.profile;
  }

  @Override
  public String backendName() {
    return core.backend.name();
  }

  @Override
  public List<Handle> openHandles() {
    core.owner.check("openHandles");
    return core.handles.open();
  }

  @Override
  public void close() {
    core.close(Duration.ZERO);
  }

  @Override
  public List<String> close(Duration patience) {
    return core.close(requireNonNull(patience, "patience"));
  }

  @Override
  protected Machinery.Promises promises() {
    return promises;
  }

  private <T> T checked(String method, T callback) {
    core.owner.checkOpen(method);
    return requireNonNull(callback, "callback");
  }
}
