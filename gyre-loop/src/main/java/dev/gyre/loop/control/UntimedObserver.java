package dev.gyre.loop.control;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Phase;
import dev.gyre.loop.spi.PollReason;
import dev.gyre.loop.spi.Work;
import org.jspecify.annotations.Nullable;

/** Keeps a slow observer's time off the timers' clock, so that watching changes no order. */
public record UntimedObserver(LoopControl loop, LoopObserver observer) implements LoopObserver {
  @Override
  public void turnStarted() {
    loop.untimed(observer::turnStarted);
  }

  @Override
  public void phaseEntered(Phase phase) {
    loop.untimed(() -> observer.phaseEntered(phase));
  }

  @Override
  public void pollStarted(long timeoutMillis, PollReason reason) {
    loop.untimed(() -> observer.pollStarted(timeoutMillis, reason));
  }

  @Override
  public void scheduled(CallbackQueue queue, Object source) {
    loop.untimed(() -> observer.scheduled(queue, source));
  }

  @Override
  public void cancelled(Object source) {
    loop.untimed(() -> observer.cancelled(source));
  }

  @Override
  public void callbackStarted(CallbackQueue queue, Object source) {
    loop.untimed(() -> observer.callbackStarted(queue, source));
  }

  @Override
  public void callbackEnded(@Nullable Throwable error) {
    loop.untimed(() -> observer.callbackEnded(error));
  }

  @Override
  public void drainStarted() {
    loop.untimed(observer::drainStarted);
  }

  @Override
  public void drainEnded() {
    loop.untimed(observer::drainEnded);
  }

  @Override
  public void workStarted(Work work) {
    observer.workStarted(work);
  }

  @Override
  public void workFinished(Work work) {
    observer.workFinished(work);
  }
}
