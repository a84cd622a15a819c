package dev.gyre.trace;

import dev.gyre.loop.spi.PollReason;
import java.util.Locale;

/** How the formats put things. */
final class Words {
  private Words() {}

  /** A constant as traces spell it: {@code NEAREST_TIMER} is {@code nearest-timer}. */
  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static String duration(long micros) {
    if (micros >= 10_000_000) {
      return micros / 1_000_000 + " s";
    }
    return (micros >= 10_000 ? Long.toString(micros / 1000) : millis(micros)) + " ms";
  }

  /** Milliseconds to two places. */
  static String millis(long micros) {
    long hundredths = micros / 10 % 100;
    return micros / 1000 + (hundredths < 10 ? ".0" : ".") + hundredths;
  }

  static String place(Frame frame) {
    String file = frame.file();
    return file.substring(file.lastIndexOf('/') + 1) + ":" + frame.line();
  }

  static String poll(Event.Poll poll) {
    Long timeout = poll.timeoutMillis();
    if (timeout == null) {
      return "may block without limit: " + why(poll.reason());
    } else if (timeout > 0) {
      return "may block for " + timeout + " ms, until the nearest timer";
    }
    return "may not block: " + why(poll.reason());
  }

  private static String why(PollReason reason) {
    return switch (reason) {
      case NO_WAIT_MODE -> "this run does not wait";
      case STOP_REQUESTED -> "the loop was told to stop";
      case IMMEDIATE_QUEUED -> "an immediate is queued";
      case IDLE_HANDLE_ACTIVE -> "an idle handle is active";
      case CALLBACKS_PENDING -> "callbacks are pending";
      case HANDLE_CLOSING -> "a handle is closing";
      case NOTHING_ACTIVE -> "nothing is left to wait for";
      case NEAREST_TIMER -> "a timer is due";
      case NO_TIMER -> "no timer is set";
    };
  }
}
