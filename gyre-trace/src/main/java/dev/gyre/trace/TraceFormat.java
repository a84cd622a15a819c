package dev.gyre.trace;

/** The forms that a trace can take. */
public enum TraceFormat {
  /** A tree by turn and phase, with a reason wherever the order may surprise. */
  TEXT,
  /** One JSON object for each event. It is complete, and can be turned into any other format. */
  JSONL,
  /** Chrome's trace-event JSON, for Perfetto and {@code chrome://tracing}. */
  PERFETTO,
  /** A page that steps through the run, in one file that works offline. */
  HTML
}
