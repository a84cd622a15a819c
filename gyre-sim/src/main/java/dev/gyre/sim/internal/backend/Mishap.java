package dev.gyre.sim.internal.backend;

/** The faults that a host can leave to the search. */
public enum Mishap {
  CRASH,
  PARTITION,
  LATENCY,
  REFUSED_CONNECTION,
  TIMED_OUT_CONNECTION,
  SHORT_WRITE,
  FULL_SEND_BUFFER
}
