package dev.gyre.node.runtime;

import dev.gyre.engine.Microtasks;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.MicrotaskQueue;
import org.jspecify.annotations.Nullable;

/**
 * Makes the engine's microtask queue the loop's, so that Java's jobs and a script's have one order.
 */
record EngineMicrotasks(Microtasks jobs) implements MicrotaskQueue {
  private record Relay(LoopObserver observer) implements Microtasks.Watcher {
    @Override
    public void queued(Object job) {
      observer.scheduled(CallbackQueue.MICROTASK, job);
    }

    @Override
    public void started(Object job) {
      observer.callbackStarted(CallbackQueue.MICROTASK, job);
    }

    @Override
    public void ended() {
      observer.callbackEnded(null);
    }
  }

  @Override
  public void add(Runnable job) {
    jobs.add(job);
  }

  @Override
  public void runAll() {
    jobs.runAll();
  }

  @Override
  public void reportTo(@Nullable LoopObserver observer) {
    jobs.watch(observer == null ? null : new Relay(observer));
  }
}
