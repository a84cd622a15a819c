package dev.gyre.loop.http;

import java.time.Duration;
import java.util.List;

/**
 * What a server or a client puts up with. Each {@code with} method gives a changed copy.
 *
 * @param headBytes the size of a head, or of trailers
 * @param bodyBytes the size of a body that is read whole
 * @param headTime for a server: how long a request's head may take to come
 * @param requestTime for a server: how long all of a request may take to come
 * @param keepAliveTime how long an idle connection may be used again
 * @param connectTime for a client: how long connecting to one address may take
 * @param silenceTime how long a server waits for its peer to take more of a reply, and a client for
 *     any byte to come or go
 */
public record HttpLimits(
    int headBytes,
    int bodyBytes,
    Duration headTime,
    Duration requestTime,
    Duration keepAliveTime,
    Duration connectTime,
    Duration silenceTime) {
  /** 16 KiB, 16 MiB, 60 s, 300 s, 5 s, 10 s and 300 s. */
  public static final HttpLimits DEFAULT =
      new HttpLimits(
          16 << 10,
          16 << 20,
          Duration.ofMinutes(1),
          Duration.ofMinutes(5),
          Duration.ofSeconds(5),
          Duration.ofSeconds(10),
          Duration.ofMinutes(5));

  /** Refuses a limit that is not positive. */
  public HttpLimits {
    if (headBytes < 1 || bodyBytes < 1) {
      throw new IllegalArgumentException("A limit of size must be positive");
    }
    for (Duration time : List.of(headTime, requestTime, keepAliveTime, connectTime, silenceTime)) {
      if (time.isNegative() || time.isZero()) {
        throw new IllegalArgumentException("A limit of time must be positive, not " + time);
      }
    }
  }

  /** Changes {@link #headBytes} and {@link #bodyBytes}. */
  public HttpLimits withSizes(int head, int body) {
    return new HttpLimits(
        head, body, headTime, requestTime, keepAliveTime, connectTime, silenceTime);
  }

  /** Changes {@link #headTime} and {@link #requestTime}. */
  public HttpLimits withRequestTimes(Duration head, Duration request) {
    return new HttpLimits(
        headBytes, bodyBytes, head, request, keepAliveTime, connectTime, silenceTime);
  }

  /** Changes {@link #keepAliveTime}. */
  public HttpLimits withKeepAliveTime(Duration time) {
    return new HttpLimits(
        headBytes, bodyBytes, headTime, requestTime, time, connectTime, silenceTime);
  }

  /** Changes {@link #connectTime}. */
  public HttpLimits withConnectTime(Duration time) {
    return new HttpLimits(
        headBytes, bodyBytes, headTime, requestTime, keepAliveTime, time, silenceTime);
  }

  /** Changes {@link #silenceTime}. */
  public HttpLimits withSilenceTime(Duration time) {
    return new HttpLimits(
        headBytes, bodyBytes, headTime, requestTime, keepAliveTime, connectTime, time);
  }
}
