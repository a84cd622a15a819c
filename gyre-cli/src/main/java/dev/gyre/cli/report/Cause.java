package dev.gyre.cli.report;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * One reason for which a test fails.
 *
 * @param when a sentence for each deviation; none if the usual order fails
 * @param events the ones that race
 * @param usual the usual order, from just before the two part
 * @param failing likewise
 * @param error whole
 * @param savedAt the file that the commands name
 * @param schedule its text
 * @param trace the failing run in the stored trace format; empty if none was made
 */
public record Cause(
    List<String> when,
    List<Racer> events,
    List<Step> usual,
    List<Step> failing,
    String error,
    int runs,
    Commands commands,
    String savedAt,
    String schedule,
    String trace) {
  public Cause {
    when = List.copyOf(when);
    events = List.copyOf(events);
    usual = List.copyOf(usual);
    failing = List.copyOf(failing);
    requireNonNull(error, "error");
    requireNonNull(commands, "commands");
    requireNonNull(savedAt, "savedAt");
    requireNonNull(schedule, "schedule");
    requireNonNull(trace, "trace");
  }

  /**
   * One of the events that race.
   *
   * @param mark the letter by which the two orders point to it
   * @param target its path or address; may be empty
   * @param sender where the other side sent it, if it crosses the network
   */
  public record Racer(
      String mark,
      String operation,
      String title,
      String target,
      List<Line> stack,
      List<Line> sender) {
    public Racer {
      requireNonNull(mark, "mark");
      requireNonNull(operation, "operation");
      requireNonNull(title, "title");
      requireNonNull(target, "target");
      stack = List.copyOf(stack);
      sender = List.copyOf(sender);
    }
  }

  /**
   * One frame of an asynchronous stack.
   *
   * @param own whether it is the user's rather than a package's
   * @param earlier whether the frame above it runs in a later callback
   * @param excerpt the text around it, from the line {@code excerptFrom}
   */
  public record Line(
      String file,
      int line,
      String function,
      String code,
      boolean own,
      boolean earlier,
      int excerptFrom,
      List<String> excerpt) {
    public Line {
      requireNonNull(file, "file");
      requireNonNull(function, "function");
      requireNonNull(code, "code");
      excerpt = List.copyOf(excerpt);
    }

    String place() {
      return file + ":" + line;
    }
  }

  /**
   * One event in an order. A capital marks one that races, and a small letter its chain of
   * callbacks.
   */
  public record Step(String mark, String text) {
    public Step {
      requireNonNull(mark, "mark");
      requireNonNull(text, "text");
    }
  }

  /** Such as "when the `mkdir` … finished after the `open` …". */
  String condition() {
    return when.isEmpty() ? "in the usual order" : "when " + String.join(", and ", when);
  }

  Cause withRuns(int count) {
    return new Cause(
        when, events, usual, failing, error, count, commands, savedAt, schedule, trace);
  }
}
