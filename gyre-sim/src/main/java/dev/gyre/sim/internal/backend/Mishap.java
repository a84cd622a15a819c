package dev.gyre.sim.internal.backend;

/** The faults that a host can leave to the search. */
public enum Mishap {
  CRASH("crash"),
  PARTITION("partition"),
  LATENCY("latency"),
  REFUSED_CONNECTION("refusal"),
  TIMED_OUT_CONNECTION("timeout"),
  SHORT_WRITE("short-write"),
  FULL_SEND_BUFFER("full-buffer");

  /** How its subject in a schedule starts. */
  final String word;

  Mishap(String word) {
    this.word = word;
  }
}
