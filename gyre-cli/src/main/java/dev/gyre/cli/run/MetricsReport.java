package dev.gyre.cli.run;

import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.trace.diagnostics.LoopMetrics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.util.Locale;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/** {@code --metrics} and {@code --jfr}. Both also work for a program that is interrupted. */
final class MetricsReport {
  private final @Nullable Reports reports;
  private final @Nullable Path recordingFile;
  private @Nullable LoopMetrics metrics;
  private boolean printed;

  MetricsReport(@Nullable Reports reports, @Nullable Path recordingFile) {
    this.reports = reports;
    this.recordingFile = recordingFile;
  }

  void attach(NodeOptions options) {
    if (recordingFile != null) {
      startRecording(recordingFile);
    }
    options.onStart(this::start).onExit(code -> stop());
  }

  /** The JVM writes the file as it exits. */
  private static void startRecording(Path file) {
    try {
      Recording recording = new Recording(Configuration.getConfiguration("default"));
      recording.setDestination(file);
      recording.start();
    } catch (IOException | ParseException e) {
      throw new UncheckedIOException(new IOException("cannot record to " + file, e));
    }
  }

  private synchronized void start(NodeInstance node) {
    metrics = LoopMetrics.measure(node.loop());
    Runtime.getRuntime().addShutdownHook(new Thread(this::print));
  }

  private synchronized void stop() {
    if (metrics != null) {
      metrics.close();
    }
    print();
  }

  private synchronized void print() {
    if (reports == null || metrics == null || printed) {
      return;
    }
    printed = true;
    LoopMetrics.Snapshot figures = metrics.snapshot();
    reports.print(
        String.format(
            Locale.ROOT,
            "%d turns, %d callbacks, utilisation %.1f%%; loop delay: median %.2f ms, 99th percentile %.2f ms, longest %.2f ms",
            figures.turns(),
            figures.callbacks(),
            figures.utilization() * 100,
            millis(figures.medianDelay()),
            millis(figures.p99Delay()),
            millis(figures.maxDelay())));
  }

  private static double millis(Duration time) {
    return time.toNanos() / 1e6;
  }
}
