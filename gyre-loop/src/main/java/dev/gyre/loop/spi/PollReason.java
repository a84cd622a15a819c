package dev.gyre.loop.spi;

/** Why poll got its time-out. All but the last two mean that it may not block. */
public enum PollReason {
  NO_WAIT_MODE,
  STOP_REQUESTED,
  IMMEDIATE_QUEUED,
  IDLE_HANDLE_ACTIVE,
  CALLBACKS_PENDING,
  HANDLE_CLOSING,
  NOTHING_ACTIVE,
  NEAREST_TIMER,
  NO_TIMER
}
