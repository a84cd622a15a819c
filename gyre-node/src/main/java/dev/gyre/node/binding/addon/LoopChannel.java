package dev.gyre.node.binding.addon;

import dev.gyre.engine.Addons;
import dev.gyre.loop.AsyncHandle;
import dev.gyre.node.runtime.NodeInstance;
import java.util.concurrent.atomic.AtomicInteger;

/** A thread-safe function's handle, which counts the sends that an {@link AsyncHandle} merges. */
final class LoopChannel implements Addons.Channel {
  /** So that a busy thread cannot starve timers and sockets. */
  private static final int MOST_STEPS_PER_TURN = 1000;

  private final NodeInstance node;
  private final Runnable step;
  private final AsyncHandle handle;
  private final AtomicInteger dueSteps = new AtomicInteger();

  LoopChannel(NodeInstance node, Runnable step) {
    this.node = node;
    this.step = step;
    handle = node.loop().onWake(this::takeSteps);
  }

  private void takeSteps() {
    int count = Math.min(dueSteps.get(), MOST_STEPS_PER_TURN);
    try {
      for (int i = 0; i < count && !handle.isClosing(); i++) {
        if (i > 0) {
          node.control().drain();
        }
        dueSteps.decrementAndGet();
        step.run();
      }
    } finally {
      if (dueSteps.get() > 0) {
        handle.send();
      }
    }
  }

  @Override
  public void send() {
    dueSteps.incrementAndGet();
    handle.send();
  }

  @Override
  public void setKeepsAlive(boolean keepsAlive) {
    if (keepsAlive) {
      handle.ref();
    } else {
      handle.unref();
    }
  }

  @Override
  public void close() {
    handle.close();
  }
}
