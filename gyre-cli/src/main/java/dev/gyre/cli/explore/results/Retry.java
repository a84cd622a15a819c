package dev.gyre.cli.explore.results;

import java.nio.file.Path;

/**
 * What became of a failure that an earlier search saved.
 *
 * @param reason why the order was not kept, if it was not
 */
public record Retry(Path schedule, Status status, String reason) {
  /** The three things that a saved order can do on today's code. */
  public enum Status {
    STILL_FAILS,
    NOW_PASSES,
    NO_LONGER_POSSIBLE
  }
}
