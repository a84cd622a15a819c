package dev.gyre.cli.explore.results;

import java.time.Duration;
import java.util.List;

/**
 * What was found of one test.
 *
 * @param line where it is declared; 0 if that is not known
 * @param reason why it was skipped or not explored, or why not every order was tried; may be empty
 * @param time the real time that its runs took
 * @param failures empty unless the verdict is a failure
 */
public record TestResult(
    TestId id,
    int line,
    Verdict verdict,
    String reason,
    int runs,
    Duration time,
    List<Failure> failures,
    List<Retry> retries) {}
