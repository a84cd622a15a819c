package dev.gyre.loop.control;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Profile;
import dev.gyre.loop.RunMode;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.drain.Dispatcher;
import dev.gyre.loop.drain.Observers;
import dev.gyre.loop.handles.HandleImpl;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.MicrotaskQueue;
import dev.gyre.loop.streams.IoHandleImpl;
import dev.gyre.loop.streams.StreamHandleImpl;
import dev.gyre.loop.timers.BrowserTimers;
import dev.gyre.loop.timers.TimeoutImpl;
import dev.gyre.loop.turn.EventLoopImpl;
import dev.gyre.loop.turn.Loop;
import java.util.List;

/** What Gyre's own modules may do to a loop beyond its public API. */
public final class LoopControl {
  private final Loop loop;
  private final Dispatcher dispatcher;

  private LoopControl(Loop loop) {
    this.loop = loop;
    this.dispatcher = loop.dispatcher;
  }

  /** Makes a loop on a given backend, which the loop then owns. */
  public static EventLoop createLoop(Backend backend, Profile profile) {
    return new EventLoopImpl(backend, profile);
  }

  public static LoopControl of(EventLoop loop) {
    return new LoopControl(EventLoopImpl.coreOf(loop));
  }

  /** The simple name of the public type of a handle. */
  public static String kindOf(Handle handle) {
    return ((HandleImpl) handle).kind();
  }

  public Backend backend() {
    return loop.backend;
  }

  public void addObserver(LoopObserver observer) {
    dispatcher.observe(Observers.with(dispatcher.observer, observer));
  }

  public void removeObserver(LoopObserver observer) {
    dispatcher.observe(Observers.without(dispatcher.observer, observer));
  }

  /** Whether an observer must hear of each tick and microtask. */
  public boolean isFollowingJobs() {
    return dispatcher.isFollowingJobs();
  }

  /** Keeps the loop's microtasks in an engine's queue. */
  public void useMicrotasks(MicrotaskQueue queue) {
    dispatcher.useMicrotasks(queue);
  }

  /**
   * Stops the clock that timers see, so that work of Gyre's own, which Node does not have to do,
   * makes none of them fall due. Pauses nest. On another thread than the loop's it does nothing.
   */
  public void pauseTimers() {
    if (loop.owner.isCurrentThread()) {
      loop.clock.pause();
    }
  }

  public void resumeTimers() {
    if (loop.owner.isCurrentThread()) {
      loop.clock.resume();
    }
  }

  /** How long the timers have been paused in all. Safe from any thread. */
  public long untimedNanos() {
    return loop.clock.pausedNanos();
  }

  /** Runs {@code work} with the timers paused. */
  public void untimed(Runnable work) {
    pauseTimers();
    try {
      work.run();
    } finally {
      resumeTimers();
    }
  }

  /** The open handles, oldest first. */
  public List<Handle> openHandles() {
    return loop.handles.open();
  }

  /** The handles that keep the loop alive, by themselves or by a request; oldest first. */
  public List<Handle> holdingHandles() {
    return loop.handles.open().stream().filter(LoopControl::holdsLoop).toList();
  }

  /** A socket's or server's addresses in words, such as {@code "on 127.0.0.1:80"}; or nothing. */
  public static String placeOf(Handle handle) {
    return handle instanceof IoHandleImpl io ? io.place() : "";
  }

  private static boolean holdsLoop(Handle handle) {
    return (handle.isActive() && handle.hasRef())
        || (handle instanceof StreamHandleImpl stream
            && (stream.isConnecting() || stream.queuedBytes() > 0));
  }

  /** Whether the next period of a timer is queued by the time its callback starts. */
  public boolean isQueuedAgainAlready(Timeout timeout) {
    return ((TimeoutImpl) timeout).repeats && loop.profile.timerQueue() == Profile.TimerQueue.TASKS;
  }

  /** Runs code as the main script, then drains as the profile does after one. */
  public void runScript(Runnable script) {
    if (runWithoutDrain(script) || loop.profile.drainsAfterEveryCallback()) {
      dispatcher.drain();
    }
  }

  /** Runs code outside the turns with no drain after it. Returns false if it threw. */
  public boolean runWithoutDrain(Runnable code) {
    return dispatcher.call(CallbackQueue.SCRIPT, code, code);
  }

  /** Runs turns until the loop is dead or stopped, with no drain first. */
  public void runTurns() {
    loop.run(RunMode.DEFAULT, /* drainFirst= */ false);
  }

  /** For whoever runs the loop a turn at a time: how long until it needs another. */
  public long millisToSleep() {
    return loop.millisToSleep();
  }

  /** Drains inside a callback that stands for several, as a message port does. */
  public void drain() {
    dispatcher.drain();
  }

  /** Runs the microtasks and leaves the ticks, as after {@code exit} or a browser's listener. */
  public void runMicrotasks() {
    dispatcher.runMicrotasks();
  }

  /** Queues a report of promise rejections, for when the drain has nothing else left to run. */
  public void queueRejectionReport(Runnable report) {
    dispatcher.queueRejectionReport(report);
  }

  /** Treats an error as if a callback had thrown it, but without ending that callback. */
  public void reportUncaught(Throwable error) {
    dispatcher.reportUncaught(error);
  }

  /** Queues a browser's task, such as a message: due at once, and outside any chain of timers. */
  public void postTask(Runnable task) {
    if (!(loop.timers instanceof BrowserTimers browser)) {
      throw new IllegalStateException("Only the browser profile has tasks");
    }
    browser.post(task);
  }

  /** How many ticks, each queued after the one before had started, led to the running code. */
  public int tickDepth() {
    return dispatcher.tickDepth();
  }
}
