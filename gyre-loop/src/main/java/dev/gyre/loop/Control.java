package dev.gyre.loop;

import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopControl;
import dev.gyre.loop.spi.LoopObserver;
import java.util.List;

/** Opens a loop's insides to Gyre's other modules. */
final class Control extends LoopControl {
  static final class Door implements Access {
    @Override
    public EventLoop create(Backend backend, Profile profile) {
      return new EventLoop(backend, profile);
    }

    @Override
    public LoopControl control(EventLoop loop) {
      return new Control(loop.core);
    }
  }

  private final Loop loop;
  private final Dispatcher dispatcher;

  private Control(Loop loop) {
    this.loop = loop;
    this.dispatcher = loop.dispatcher;
  }

  @Override
  public Backend backend() {
    return loop.backend;
  }

  @Override
  public void addObserver(LoopObserver observer) {
    dispatcher.observer = Observers.with(dispatcher.observer, observer);
  }

  @Override
  public void removeObserver(LoopObserver observer) {
    dispatcher.observer = Observers.without(dispatcher.observer, observer);
  }

  @Override
  public List<Handle> openHandles() {
    return loop.handles.open();
  }

  @Override
  public List<Handle> holdingHandles() {
    return loop.handles.open().stream().filter(Control::holdsLoop).toList();
  }

  private static boolean holdsLoop(Handle handle) {
    return (handle.isActive() && handle.hasRef())
        || (handle instanceof StreamHandle stream
            && (stream.isConnecting() || stream.queuedBytes() > 0));
  }

  @Override
  public boolean isQueuedAgainAlready(Timeout timeout) {
    return timeout.repeats && loop.timers instanceof BrowserTimers;
  }

  @Override
  public void runScript(Runnable script) {
    if (runWithoutDrain(script) || loop.profile.drainsAfterEveryCallback()) {
      dispatcher.drain();
    }
  }

  @Override
  public boolean runWithoutDrain(Runnable code) {
    return dispatcher.call(CallbackQueue.SCRIPT, code, code);
  }

  @Override
  public void runTurns() {
    loop.run(RunMode.DEFAULT, /* drainFirst= */ false);
  }

  @Override
  public void drain() {
    dispatcher.drain();
  }

  @Override
  public void runMicrotasks() {
    dispatcher.runMicrotasks();
  }

  @Override
  public void queueRejectionReport(Runnable report) {
    dispatcher.queueRejectionReport(report);
  }

  @Override
  public void reportUncaught(Throwable error) {
    dispatcher.reportUncaught(error);
  }

  @Override
  public void postTask(Runnable task) {
    if (!(loop.timers instanceof BrowserTimers browser)) {
      throw new IllegalStateException("Only the browser profile has tasks");
    }
    browser.post(task);
  }

  @Override
  public int tickDepth() {
    return dispatcher.tickDepth();
  }
}
