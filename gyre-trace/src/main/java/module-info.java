/** Traces and diagnostics of a loop. Start at {@link dev.gyre.trace.Trace}. */
module dev.gyre.trace {
  requires transitive dev.gyre.loop;
  requires com.fasterxml.jackson.core;
  requires HdrHistogram;
  requires jdk.jfr;

  exports dev.gyre.trace;
  exports dev.gyre.trace.diagnostics;

  provides dev.gyre.loop.spi.LaneTracer with
      dev.gyre.trace.LanePages;
}
