package dev.gyre.loop.streams;

import dev.gyre.loop.timers.TimerHandleImpl;
import dev.gyre.loop.timers.TimerPhase;

/**
 * Bounds how long a socket that has sent everything waits for its peer's end. Closing with input
 * unread, or still on its way, resets the connection, and the peer loses what it had yet to get.
 */
final class Linger {
  private static final long SILENCE_MILLIS = 5_000;
  private static final long LONGEST_MILLIS = 30_000;

  private final TimerHandleImpl silence;
  private final TimerHandleImpl longest;

  Linger(TimerPhase timers, Runnable giveUp) {
    silence = TimerHandleImpl.internal(timers, giveUp);
    longest = TimerHandleImpl.internal(timers, giveUp);
    silence.setReferenced(false);
    longest.setReferenced(false);
    silence.arm(SILENCE_MILLIS);
    longest.arm(LONGEST_MILLIS);
  }

  void heardFromPeer() {
    silence.arm(SILENCE_MILLIS);
  }

  void stop() {
    silence.release();
    longest.release();
  }
}
