package dev.gyre.node.binding.util;

import dev.gyre.engine.Exports;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Phase;
import dev.gyre.loop.spi.PollReason;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;

/** Adds up the loop's waits, from the moment that a program first asks for them. */
public final class IdleTimeBinding implements Binding, LoopObserver {
  private final NodeInstance node;
  private boolean waiting;
  private long waitStartNanos;
  private long idleNanos;

  public IdleTimeBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    node.control().addObserver(this);
    exports.function("idleNanos", args -> idleNanos);
  }

  @Override
  public void pollStarted(long timeoutMillis, PollReason reason) {
    waiting = timeoutMillis != 0;
    waitStartNanos = node.backend().peekNanos();
  }

  @Override
  public void phaseEntered(Phase phase) {
    endWait();
  }

  @Override
  public void callbackStarted(CallbackQueue queue, Object source) {
    endWait();
  }

  private void endWait() {
    if (waiting) {
      waiting = false;
      idleNanos += node.backend().peekNanos() - waitStartNanos;
    }
  }

  @Override
  public boolean followsJobs() {
    return false;
  }
}
