package dev.gyre.node;

import java.time.Duration;

/**
 * What a pool is doing, and has done since it was built. The counts and the total never fall, so
 * each fits a {@code FunctionCounter} or a {@code FunctionTimer} of Micrometer's, and the rest a
 * {@code Gauge}.
 *
 * @param runtimes how many the pool keeps
 * @param busy how many of them have a call
 * @param queued how many calls wait for one
 * @param replacements how many runtimes were started in place of one that had ended
 * @param calls how many calls have begun and ended
 * @param failures how many of those failed
 * @param rejections how many calls found the queue full
 * @param callTime the total time of the calls, each from when it began
 * @param waitTime their total time before that
 */
public record PoolStats(
    int runtimes,
    int busy,
    int queued,
    long replacements,
    long calls,
    long failures,
    long rejections,
    Duration callTime,
    Duration waitTime) {}
