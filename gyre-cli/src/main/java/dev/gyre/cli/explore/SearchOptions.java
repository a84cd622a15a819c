package dev.gyre.cli.explore;

import dev.gyre.cli.program.Millis;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Limits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How far {@code gyre explore} searches, and what it varies. */
final class SearchOptions {
  private static final int DEFAULT_RUNS = 1000;
  private static final int RUNS_AFTER_FAILURE = 50;
  private static final Pattern SHARD = Pattern.compile("([1-9][0-9]{0,5})/([1-9][0-9]{0,5})");

  @Option(
      names = "--max-runs",
      paramLabel = "N",
      description = "The default is 1000, or no limit if there is a --budget.")
  @Nullable Integer maxRuns;

  @Option(
      names = "--budget",
      converter = Millis.class,
      paramLabel = "TIME",
      description = "End after this much real time, such as 90s. The default for --test is 5m.")
  @Nullable Duration time;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed the search, Math.random and random bytes. The default is 0.")
  long seed;

  @Option(
      names = "--max-delay",
      converter = Millis.class,
      paramLabel = "MS",
      description = "How late anything may be. The default is 1s.")
  Duration maxDelay = Duration.ofMillis(Settings.DEFAULT_MAX_DELAY_MILLIS);

  @Option(names = "--faults", description = "Also fail file requests and reset connections.")
  boolean faults;

  @Option(
      names = "--split-writes",
      description = "With --test, also end TCP reads inside a write, as is always done without it.")
  boolean splitsWrites;

  @Option(names = "--shard", paramLabel = "I/N", description = "Search only part I of N, from 1.")
  String shard = "1/1";

  @Option(
      names = "--keep-going",
      description = "Use all the runs, rather than stop soon after a failure.")
  boolean keepGoing;

  @Option(
      names = "--timeout",
      converter = Millis.class,
      paramLabel = "MS",
      description = "Give up on a run after this much real time. The default is 20s.")
  Duration timeout = Duration.ofSeconds(20);

  @Option(
      names = "--schedules",
      paramLabel = "DIR",
      description =
          "Save the schedules here. The default is a new temporary folder, or .gyre/schedules for --test.")
  @Nullable Path schedules;

  @Option(
      names = "--runner",
      paramLabel = "NAME",
      description = "The runner for --test. The default is that of the project's test script.")
  @Nullable String runner;

  Limits limits(RunOptions run) {
    Matcher part = SHARD.matcher(shard);
    int maxRuns =
        Objects.requireNonNullElse(this.maxRuns, time == null ? DEFAULT_RUNS : Limits.ENDLESS);
    if (maxRuns < 1) {
      throw run.usageError("--max-runs must be 1 or more, not " + maxRuns);
    } else if (!part.matches()
        || Integer.parseInt(part.group(1)) > Integer.parseInt(part.group(2))) {
      throw run.usageError("--shard must be I/N with I from 1 to N, such as 2/4, not " + shard);
    }
    return new Limits(
        maxRuns,
        keepGoing ? maxRuns : RUNS_AFTER_FAILURE,
        Integer.parseInt(part.group(1)) - 1,
        Integer.parseInt(part.group(2)));
  }

  Settings settings(RunOptions run) {
    if (maxDelay.compareTo(Duration.ofDays(1)) > 0) {
      throw run.usageError("--max-delay must be a day or less");
    } else if (run.backend != null) {
      throw run.usageError("a simulated run has a backend of its own, and takes no --backend");
    }
    return new Settings(run.profile, seed, (int) maxDelay.toMillis(), faults);
  }
}
