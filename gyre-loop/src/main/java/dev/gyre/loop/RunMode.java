package dev.gyre.loop;

/** How much one call of {@link EventLoop#run(RunMode)} does. */
public enum RunMode {
  /** Turns until nothing keeps the loop alive, or until {@link EventLoop#stop}. */
  DEFAULT,
  /** One turn, which blocks in poll if nothing is ready. */
  ONCE,
  /** One turn that never blocks, so that another loop can drive this one. */
  NO_WAIT
}
