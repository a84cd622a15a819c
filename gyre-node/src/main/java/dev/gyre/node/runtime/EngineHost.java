package dev.gyre.node.runtime;

import dev.gyre.engine.Engine;
import dev.gyre.engine.Limits;
import dev.gyre.engine.NodeError;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** A loop, as its engine sees it. */
record EngineHost(EventLoop loop, @Nullable Runnable onReleaseDropped) implements Engine.Host {
  @Override
  public void releaseDropped() {
    if (onReleaseDropped != null) {
      onReleaseDropped.run();
    }
  }

  @Override
  public void post(Runnable task) {
    try {
      loop.execute(task);
    } catch (RejectedExecutionException programHasEnded) {
      // Nobody is left to hear.
    }
  }

  @Override
  public Runnable postAfter(Duration delay, Runnable task) {
    Timeout timer = loop.setTimeout(delay, task);
    timer.unref();
    return timer::cancel;
  }

  /** A {@code SystemException} becomes Node's kind of error. Any unexpected one is Gyre's fault. */
  @Override
  public NodeError toError(Throwable exception) {
    if (exception instanceof NodeError known) {
      return known;
    } else if (exception instanceof SystemException failure) {
      return systemError(failure);
    } else if (exception instanceof Limits.HeapExhausted refusedOnThePool) {
      throw refusedOnThePool;
    }
    StackTraceElement[] frames = exception.getStackTrace();
    String place = frames.length == 0 ? "" : " (" + frames[0] + ")";
    return new NodeError("ERR_INTERNAL_ASSERTION", "A bug in Gyre: " + exception + place);
  }

  private static NodeError systemError(SystemException failure) {
    NodeError error =
        new NodeError(NodeError.Type.ERROR, String.valueOf(failure.getMessage()))
            .with("errno", failure.code().errno())
            .with("code", failure.code())
            .with("syscall", failure.syscall());
    if (failure.path() != null) {
      error.with("path", failure.path());
    }
    if (failure.destination() != null) {
      error.with("dest", failure.destination());
    }
    return error;
  }
}
