package dev.gyre.cli.report;

import static java.util.Objects.requireNonNull;

import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.sim.internal.schedule.Settings;
import java.util.List;
import java.util.Locale;

/**
 * All that any format shows of a search. It needs no other file, so it can be merged elsewhere.
 *
 * @param search what the shards of one search have in common
 * @param shard which of the {@code shards} this is, from 1
 * @param note why the search ended early; may be empty
 * @param problems why shards are missing from a merged report
 */
public record Report(
    String search,
    int shard,
    int shards,
    long millis,
    String note,
    List<String> problems,
    List<Test> tests) {
  public Report {
    requireNonNull(search, "search");
    requireNonNull(note, "note");
    problems = List.copyOf(problems);
    tests = List.copyOf(tests);
    if (shard < 1 || shard > shards) {
      throw new IllegalArgumentException("there is no shard " + shard + " of " + shards);
    }
  }

  /**
   * One test, or a whole program.
   *
   * @param line 0 if it is not known
   * @param saved what became of the failures that earlier searches saved
   */
  public record Test(
      String file,
      int line,
      String title,
      Verdict verdict,
      String reason,
      int runs,
      long millis,
      List<Cause> failures,
      List<String> saved) {
    public Test {
      requireNonNull(file, "file");
      requireNonNull(title, "title");
      requireNonNull(verdict, "verdict");
      requireNonNull(reason, "reason");
      failures = List.copyOf(failures);
      saved = List.copyOf(saved);
    }

    String name() {
      return title.equals(file) ? file : file + " > " + title;
    }

    String verdictWithReason() {
      return verdict.words() + (reason.isEmpty() ? "" : ": " + reason);
    }
  }

  /** Shards deal out the work alike only if all of this is the same. */
  public static String describe(String subject, Settings settings) {
    return "%s, seed %d, max-delay %d, %s%s"
        .formatted(
            subject,
            settings.seed(),
            settings.maxDelayMillis(),
            settings.profile().name().toLowerCase(Locale.ROOT),
            settings.faults() ? ", faults" : "");
  }

  long count(Verdict verdict) {
    return tests.stream().filter(test -> test.verdict() == verdict).count();
  }

  boolean anyFailed() {
    return tests.stream().anyMatch(test -> test.verdict().isFailure());
  }
}
