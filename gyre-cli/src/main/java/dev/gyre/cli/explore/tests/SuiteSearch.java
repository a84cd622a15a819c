package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.results.Retry;
import dev.gyre.cli.explore.results.SuiteResult;
import dev.gyre.cli.explore.results.TestId;
import dev.gyre.cli.explore.results.TestResult;
import dev.gyre.cli.explore.results.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shares a budget among a project's tests. Each first gets a verdict, those with saved failures
 * before the rest. The time that is left goes to those that keep showing something new.
 */
public final class SuiteSearch {
  private record Turn(TestSearch test, boolean isFirst, long rank) {}

  private final Job job;
  private final Consumer<String> progress;
  private final Queue<Turn> turns =
      new PriorityQueue<>(
          Comparator.comparing((Turn turn) -> !turn.isFirst()).thenComparingLong(Turn::rank));
  private final long startNanos = System.nanoTime();
  private int tests;
  private int begun;
  private int over;
  private int failing;

  /** {@code progress} hears a line from time to time, on any thread. */
  public SuiteSearch(Job job, Consumer<String> progress) {
    this.job = job;
    this.progress = progress;
  }

  /**
   * Lists the tests and searches them.
   *
   * @param schedules where failures are saved
   * @param shard which share of the tests to search, from 1
   */
  public SuiteResult run(Path schedules, int shard, int shards) throws IOException {
    String runner = job.project().runner().name();
    SavedFailures saved = new SavedFailures(schedules, runner);
    List<Listed> listed = Listing.of(job);
    if (listed.isEmpty()) {
      throw new IOException(runner + " found no tests in " + job.project().folder());
    }
    List<TestSearch> searches =
        shareOf(listed, shard, shards).stream()
            .map(it -> new TestSearch(job, it, saved, false))
            .toList();
    searches.forEach(this::enrol);
    takeTurnsOnAllCores();
    SuiteResult.End end = end();
    List<TestResult> results =
        new ArrayList<>(searches.stream().flatMap(TestSearch::finish).toList());
    if (shard == 1 && isWholeSuite()) {
      results.addAll(vanished(saved, listed, results));
    }
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    return new SuiteResult(runner, job.project().folder(), shard, shards, elapsed, end, results);
  }

  /** Each file is dealt out by itself, so shards agree even if one could not list another file. */
  private static List<Listed> shareOf(List<Listed> listed, int shard, int shards) {
    Map<String, Integer> dealt = new HashMap<>();
    List<Listed> share = new ArrayList<>();
    for (Listed test : listed) {
      String file = test.id().file();
      long place = (long) file.hashCode() + dealt.merge(file, 1, Integer::sum);
      if (Math.floorMod(place, shards) == shard - 1 || test.dependsOnMachine()) {
        share.add(test);
      }
    }
    return share;
  }

  /** These threads mostly wait for the workers, which also share out the runs of a lone test. */
  private void takeTurnsOnAllCores() {
    int cores = Runtime.getRuntime().availableProcessors();
    try (ExecutorService threads = Executors.newFixedThreadPool(cores)) {
      Stream.generate(() -> CompletableFuture.runAsync(this::takeTurns, threads))
          .limit(cores)
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof UncheckedIOException unsaved ? unsaved : e;
    }
  }

  private void takeTurns() {
    for (Turn turn = next(); turn != null; turn = next()) {
      taken(turn, turn.test().takeTurn());
    }
  }

  private synchronized void enrol(TestSearch test) {
    if (test.result() == null) {
      turns.add(new Turn(test, true, tests++ + (test.hasSavedFailures() ? Long.MIN_VALUE : 0)));
    }
  }

  private synchronized @Nullable Turn next() {
    return job.budget().lasts() ? turns.poll() : null;
  }

  private synchronized void taken(Turn turn, List<TestSearch> subtests) {
    subtests.forEach(this::enrol);
    TestResult result = turn.test().result();
    begun += turn.isFirst() ? 1 : 0;
    if (result == null) {
      turns.add(new Turn(turn.test(), false, turn.test().staleness()));
    } else {
      over++;
      failing += result.verdict().isFailure() ? 1 : 0;
    }
    long seconds = Duration.ofNanos(System.nanoTime() - startNanos).toSeconds();
    progress.accept(
        "%d:%02d  Tests: %,d of %,d begun, %,d done, %,d failing."
            .formatted(seconds / 60, seconds % 60, begun, tests, over, failing));
  }

  private SuiteResult.End end() {
    if (job.budget().wasInterrupted()) {
      return SuiteResult.End.INTERRUPTED;
    }
    return job.budget().lasts() ? SuiteResult.End.FINISHED : SuiteResult.End.OUT_OF_TIME;
  }

  private boolean isWholeSuite() {
    return job.files().isEmpty() && job.flags().stream().noneMatch(it -> it.startsWith("--test-"));
  }

  /** A test that was renamed would otherwise lose its saved failures unnoticed. */
  private static List<TestResult> vanished(
      SavedFailures saved, List<Listed> listed, List<TestResult> results) {
    String reason = "the runner no longer lists this test";
    // For each test, whether its subtests are known here.
    Map<TestId, Boolean> known = new HashMap<>();
    listed.forEach(test -> known.put(test.id(), false));
    results.forEach(test -> known.put(test.id(), test.verdict().isPass()));
    return saved.all().stream()
        .map(failure -> failure.program().id())
        .distinct()
        .filter(id -> !known.containsKey(id))
        .filter(
            id ->
                known.entrySet().stream()
                    .allMatch(it -> it.getValue() || !id.isWithin(it.getKey())))
        .map(
            id -> {
              List<Retry> retries =
                  saved.of(id).stream()
                      .map(it -> new Retry(it.path(), Retry.Status.NO_LONGER_POSSIBLE, reason))
                      .toList();
              return new TestResult(
                  id, 0, Verdict.SKIPPED, reason, 0, Duration.ZERO, List.of(), retries);
            })
        .toList();
  }
}
