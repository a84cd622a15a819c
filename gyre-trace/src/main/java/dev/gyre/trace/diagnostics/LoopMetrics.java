package dev.gyre.trace.diagnostics;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Phase;
import dev.gyre.loop.spi.PollReason;
import java.time.Duration;
import jdk.jfr.FlightRecorder;
import org.HdrHistogram.Histogram;

/**
 * Measures a loop's delay and utilisation, and offers them to Java Flight Recorder as the events
 * {@code dev.gyre.LoopStatistics} and {@code dev.gyre.LoopDelay}.
 *
 * <p>The loop is <i>idle</i> while it waits in poll, and <i>busy</i> otherwise. A <i>delay</i> is
 * one busy stretch between two polls: the longest that news arriving then could go unheard. No
 * timer is added to measure it, so the loop's order and wake-ups stay as they were.
 */
public final class LoopMetrics implements AutoCloseable {
  /**
   * The figures since measuring began. Delays are correct to three digits.
   *
   * @param turns turns begun
   * @param callbacks callbacks begun, ticks and microtasks included
   * @param busy time outside poll's wait
   * @param idle time in poll's wait
   * @param medianDelay half of the delays were no longer
   * @param p99Delay 99 in 100 delays were no longer
   * @param maxDelay the longest delay, counting one that is still going on
   */
  public record Snapshot(
      long turns,
      long callbacks,
      Duration busy,
      Duration idle,
      Duration medianDelay,
      Duration p99Delay,
      Duration maxDelay) {
    /** The share of the time that the loop was busy, from 0 to 1. */
    public double utilization() {
      long totalNanos = busy.plus(idle).toNanos();
      return totalNanos == 0 ? 0 : (double) busy.toNanos() / totalNanos;
    }
  }

  private final Backend clock;
  private final Period overall = new Period();
  private final Period sinceLastEvent = new Period();
  private final Runnable periodicEvent = this::commitStatistics;
  private final String threadName = Thread.currentThread().getName();
  private final Attachment attachment;
  private LoopDelayEvent delayEvent = new LoopDelayEvent();
  private boolean polling;
  private long busySinceNanos;
  private long countedToNanos;

  private LoopMetrics(EventLoop loop) {
    clock = LoopControl.of(loop).backend();
    attachment = new Attachment(loop, new Observer());
  }

  /** Starts measuring. Call on the loop's thread. */
  public static LoopMetrics measure(EventLoop loop) {
    LoopMetrics metrics = new LoopMetrics(loop);
    metrics.start();
    FlightRecorder.addPeriodicEvent(LoopStatisticsEvent.class, metrics.periodicEvent);
    return metrics;
  }

  private synchronized void start() {
    countedToNanos = clock.peekNanos();
    beginBusy();
  }

  /** The figures so far. Safe from any thread. */
  public synchronized Snapshot snapshot() {
    countTime();
    return overall.snapshot(unfinishedDelayNanos());
  }

  /** Stops measuring. Call on the loop's thread. */
  @Override
  public void close() {
    attachment.detach();
    FlightRecorder.removePeriodicEvent(periodicEvent);
    wake();
    endBusy();
    commitStatistics();
  }

  private synchronized void commitStatistics() {
    countTime();
    new LoopStatisticsEvent(threadName, sinceLastEvent.snapshot(unfinishedDelayNanos())).commit();
    sinceLastEvent.reset();
  }

  private synchronized void count(int turns, int callbacks) {
    wake();
    overall.add(turns, callbacks);
    sinceLastEvent.add(turns, callbacks);
  }

  private synchronized void wake() {
    if (polling) {
      countTime();
      polling = false;
      beginBusy();
    }
  }

  private void beginBusy() {
    busySinceNanos = countedToNanos;
    delayEvent = new LoopDelayEvent();
    delayEvent.begin();
  }

  private synchronized void endBusy() {
    countTime();
    overall.delays.recordValue(countedToNanos - busySinceNanos);
    sinceLastEvent.delays.recordValue(countedToNanos - busySinceNanos);
    delayEvent.commit();
    polling = true;
  }

  private long unfinishedDelayNanos() {
    return polling ? 0 : countedToNanos - busySinceNanos;
  }

  private void countTime() {
    long nanos = Math.max(0, clock.peekNanos() - countedToNanos);
    countedToNanos += nanos;
    overall.addTime(nanos, polling);
    sinceLastEvent.addTime(nanos, polling);
  }

  private static final class Period {
    final Histogram delays = new Histogram(3);
    private long turns;
    private long callbacks;
    private long busyNanos;
    private long idleNanos;

    void add(int moreTurns, int moreCallbacks) {
      turns += moreTurns;
      callbacks += moreCallbacks;
    }

    void addTime(long nanos, boolean idle) {
      if (idle) {
        idleNanos += nanos;
      } else {
        busyNanos += nanos;
      }
    }

    Snapshot snapshot(long unfinishedDelayNanos) {
      return new Snapshot(
          turns,
          callbacks,
          Duration.ofNanos(busyNanos),
          Duration.ofNanos(idleNanos),
          Duration.ofNanos(delays.getValueAtPercentile(50)),
          Duration.ofNanos(delays.getValueAtPercentile(99)),
          Duration.ofNanos(Math.max(delays.getMaxValue(), unfinishedDelayNanos)));
    }

    void reset() {
      delays.reset();
      turns = 0;
      callbacks = 0;
      busyNanos = 0;
      idleNanos = 0;
    }
  }

  private final class Observer implements LoopObserver {
    @Override
    public void turnStarted() {
      count(1, 0);
    }

    @Override
    public void callbackStarted(CallbackQueue queue, Object source) {
      count(0, 1);
    }

    @Override
    public void phaseEntered(Phase phase) {
      wake();
    }

    @Override
    public void pollStarted(long timeoutMillis, PollReason reason) {
      endBusy();
    }
  }
}
