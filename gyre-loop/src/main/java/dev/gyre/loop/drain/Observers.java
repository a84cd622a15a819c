package dev.gyre.loop.drain;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Phase;
import dev.gyre.loop.spi.PollReason;
import dev.gyre.loop.spi.Work;
import org.jspecify.annotations.Nullable;

/** Two observers as one, so that the loop has a single field to test. */
public record Observers(LoopObserver first, LoopObserver second) implements LoopObserver {
  public static LoopObserver with(@Nullable LoopObserver current, LoopObserver added) {
    return current == null ? added : new Observers(current, added);
  }

  public static @Nullable LoopObserver without(
      @Nullable LoopObserver current, LoopObserver removed) {
    if (current instanceof Observers pair) {
      return pair.second.equals(removed)
          ? pair.first
          : with(without(pair.first, removed), pair.second);
    }
    return removed.equals(current) ? null : current;
  }

  @Override
  public boolean followsJobs() {
    return first.followsJobs() || second.followsJobs();
  }

  @Override
  public void turnStarted() {
    first.turnStarted();
    second.turnStarted();
  }

  @Override
  public void phaseEntered(Phase phase) {
    first.phaseEntered(phase);
    second.phaseEntered(phase);
  }

  @Override
  public void pollStarted(long timeoutMillis, PollReason reason) {
    first.pollStarted(timeoutMillis, reason);
    second.pollStarted(timeoutMillis, reason);
  }

  @Override
  public void scheduled(CallbackQueue queue, Object source) {
    first.scheduled(queue, source);
    second.scheduled(queue, source);
  }

  @Override
  public void cancelled(Object source) {
    first.cancelled(source);
    second.cancelled(source);
  }

  @Override
  public void callbackStarted(CallbackQueue queue, Object source) {
    first.callbackStarted(queue, source);
    second.callbackStarted(queue, source);
  }

  @Override
  public void callbackEnded(@Nullable Throwable error) {
    first.callbackEnded(error);
    second.callbackEnded(error);
  }

  @Override
  public void drainStarted() {
    first.drainStarted();
    second.drainStarted();
  }

  @Override
  public void drainEnded() {
    first.drainEnded();
    second.drainEnded();
  }

  @Override
  public void workStarted(Work work) {
    first.workStarted(work);
    second.workStarted(work);
  }

  @Override
  public void workFinished(Work work) {
    first.workFinished(work);
    second.workFinished(work);
  }
}
