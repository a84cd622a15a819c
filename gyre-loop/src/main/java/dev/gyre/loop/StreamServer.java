package dev.gyre.loop;

/**
 * A listening socket. Use it only on the loop's thread.
 *
 * <p>Connections arrive in poll: one a turn, or with Node 10's order all that are waiting. Closing
 * the server leaves them open. When accepting fails, as it does once the process is out of
 * descriptors, the server tells {@link #onError} if that is set, and tries again after 100 ms;
 * meanwhile new connections wait in the backlog.
 */
public interface StreamServer extends IoHandle {
  /** How many connections may wait to be accepted, unless {@code listen} is told otherwise. */
  int DEFAULT_BACKLOG = 511;
}
