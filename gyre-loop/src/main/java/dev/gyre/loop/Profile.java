package dev.gyre.loop;

/** Whose order a loop keeps. Everything that differs between them is decided here. */
public enum Profile {
  /** Node 24 on libuv 1.52. */
  NODE24,
  /** Node 10.8 on libuv 1.22. */
  NODE10,
  /** Chromium: timers run strictly by due time, and a delay of zero stays zero. */
  BROWSER;

  /** Since libuv 1.45 timers end a turn, and the pending queue gets a second chance after poll. */
  public boolean timersEndTheTurn() {
    return this != NODE10;
  }

  /** Node 10 drains only after a whole batch of immediates or timers, and never after a throw. */
  public boolean drainsAfterEveryCallback() {
    return this != NODE10;
  }

  /** Node 24 finishes a half-close in the pending queue; Node 10 waits for a poll. */
  public boolean shutsDownWithoutPolling() {
    return this != NODE10;
  }

  /** Node 10 takes every waiting connection in one poll; Node 24 takes one. */
  public boolean acceptsAllWaitingConnections() {
    return this == NODE10;
  }
}
