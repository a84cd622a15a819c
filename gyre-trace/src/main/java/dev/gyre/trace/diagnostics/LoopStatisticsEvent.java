package dev.gyre.trace.diagnostics;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Percentage;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

@Name("dev.gyre.LoopStatistics")
@Label("Event Loop Statistics")
@Description("What one loop did since its previous event of this kind")
@Category("Gyre")
@Period("1 s")
@StackTrace(false)
final class LoopStatisticsEvent extends Event {
  @Label("Loop Thread")
  String loop;

  @Label("Turns")
  long turns;

  @Label("Callbacks")
  long callbacks;

  @Label("Utilisation")
  @Percentage
  double utilization;

  @Label("Median Delay")
  @Timespan
  long medianDelay;

  @Label("99th Percentile of Delay")
  @Timespan
  long p99Delay;

  @Label("Longest Delay")
  @Timespan
  long maxDelay;

  LoopStatisticsEvent(String loop, LoopMetrics.Snapshot period) {
    this.loop = loop;
    this.turns = period.turns();
    this.callbacks = period.callbacks();
    this.utilization = period.utilization();
    this.medianDelay = period.medianDelay().toNanos();
    this.p99Delay = period.p99Delay().toNanos();
    this.maxDelay = period.maxDelay().toNanos();
  }
}
