package dev.gyre.cli.explore;

import static java.util.Objects.requireNonNull;

import dev.gyre.cli.explore.results.SuiteResult;
import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.explore.runners.Project;
import dev.gyre.cli.explore.tests.Job;
import dev.gyre.cli.explore.tests.SuiteSearch;
import dev.gyre.cli.program.Millis;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.cli.report.ReportOptions;
import dev.gyre.cli.simulation.Budget;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.cli.simulation.ServiceOptions;
import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.cli.trace.ReplayTrace;
import dev.gyre.node.runtime.EngineChoice;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SharedEngine;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Abandoned;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Findings.Outcome;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.services.RecordingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "explore",
    description = {
      "Run a program in the other orders that Node allows, and list how it can end.",
      "With --test, do so for each of a project's tests, or those in the FILEs."
    },
    footer = "%nExits with 0 if no order fails, 1 if one does, and 2 if it could not tell.")
public final class ExploreCommand implements Callable<Integer> {
  private static final int DEFAULT_RUNS = 1000;
  private static final int RUNS_AFTER_FAILURE = 50;
  private static final int TEST_RUNS_AFTER_FAILURE = 20;
  private static final Duration DEFAULT_TIME_FOR_TESTS = Duration.ofMinutes(5);
  private static final int OUTPUT_LIMIT_KIB = 4096;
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

  @Mixin ServiceOptions services = new ServiceOptions();
  @Mixin ReportOptions reports = new ReportOptions();

  @Mixin RunOptions run = new RunOptions();
  @Spec @Nullable CommandSpec command;

  private final Budget budget = new Budget();

  @Override
  public Integer call() throws IOException {
    Limits limits = limits();
    Settings settings = settings();
    // A bad option shows here, rather than on a thread of the search.
    String engineName = EngineChoice.of(run.toNodeOptions(), settings.profile()).provider().name();
    reports.prepare(run.arguments.stream().limit(1).map(Path::of).toList());
    try (SharedEngine engine = new SharedEngine();
        SearchedRuns runs =
            new SearchedRuns(timeout, OUTPUT_LIMIT_KIB, budget, services.toServices(run));
        budget) {
      budget.endOnSignals();
      if (time != null || run.isTest()) {
        budget.endAfter(Objects.requireNonNullElse(time, DEFAULT_TIME_FOR_TESTS));
      }
      Supplier<NodeOptions> options = () -> run.toNodeOptions().sharedEngine(engine);
      return run.isTest()
          ? exploreTests(options, engineName, runs, settings, limits)
          : exploreProgram(options, runs, settings, limits);
    } catch (Halt halt) {
      throw new CompletionException(halt);
    } catch (Abandoned abandoned) {
      return undecided("its time was up before one run had ended");
    }
  }

  private int exploreTests(
      Supplier<NodeOptions> options,
      String engine,
      SearchedRuns runs,
      Settings settings,
      Limits limits)
      throws IOException {
    TestArguments given = TestArguments.of(run, runner);
    Limits ofEach =
        new Limits(limits.maxRuns(), keepGoing ? limits.maxRuns() : TEST_RUNS_AFTER_FAILURE, 0, 1);
    Project project = given.project();
    Job job =
        new Job(
            project,
            given.flags(),
            given.files(),
            () -> options.get().flags(List.of()),
            runs,
            budget,
            settings,
            ofEach,
            reports.needsTraces());
    Path folder = schedules == null ? project.folder().resolve(".gyre/schedules") : schedules;
    SuiteResult suite;
    try (ProgressLine progress = new ProgressLine()) {
      suite = new SuiteSearch(job, progress::show).run(folder, limits.shard() + 1, limits.shards());
    }
    reports.write(new SuiteReport(suite, engine).toReport(settings));
    Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);
    suite.tests().forEach(test -> verdicts.add(test.verdict()));
    verdicts.remove(Verdict.SKIPPED);
    if (suite.anyFailed()) {
      return 1;
    }
    return verdicts.equals(Set.of(Verdict.NOT_EXPLORED))
        ? undecided("no test could be explored")
        : unbroken();
  }

  private int exploreProgram(
      Supplier<NodeOptions> options, SearchedRuns runs, Settings settings, Limits limits)
      throws IOException {
    String file = programFile();
    long startNanos = System.nanoTime();
    if (schedules != null && !schedules.toFile().mkdirs() && !Files.isDirectory(schedules)) {
      throw new IOException("cannot make the folder " + schedules);
    }
    ExploredProgram program = new ExploredProgram(options, runs);
    Findings<ProgramEnding> findings;
    try (ProgressLine progress = new ProgressLine()) {
      findings =
          program.search(
              settings,
              limits,
              (made, outcomes, failures) -> {
                progress.show(
                    "Run %,d. Outcomes: %d, failing: %d.".formatted(made, outcomes, failures));
                return budget.lasts();
              });
    }
    List<String> saved = save(findings, Path.of(file).getFileName().toString());
    List<ProgramEnding> endings = findings.outcomes().stream().map(Outcome::ending).toList();
    boolean isBroken = endings.stream().anyMatch(it -> it.failed() && program.doubtOf(it) == null);
    String doubt =
        isBroken
            ? null
            : endings.stream()
                .map(program::doubtOf)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    new ProgramReport(findings, limits, saved, file, run.words(), doubt, elapsed)
        .write(reports, schedule -> ReplayTrace.of(program, schedule, file, runs));
    return isBroken ? 1 : doubt != null ? undecided(doubt) : unbroken();
  }

  /** The exit code of a search that found no failure. */
  private int unbroken() {
    return budget.wasInterrupted() ? undecided("the search was interrupted") : 0;
  }

  private int undecided(String reason) {
    requireNonNull(command).commandLine().getErr().println("gyre: no verdict: " + reason + ".");
    return SimulatedProgram.COULD_NOT_RUN;
  }

  private Limits limits() {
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

  private Settings settings() {
    if (maxDelay.compareTo(Duration.ofDays(1)) > 0) {
      throw run.usageError("--max-delay must be a day or less");
    } else if (run.backend != null) {
      throw run.usageError("a simulated run has a backend of its own, and takes no --backend");
    }
    return new Settings(run.profile, seed, (int) maxDelay.toMillis(), faults);
  }

  /** A missing program would otherwise be reported as one that fails in every order. */
  private String programFile() throws IOException {
    if (runner != null) {
      throw run.usageError("--runner needs --test");
    } else if (run.arguments.isEmpty() || run.arguments.getFirst().equals("-")) {
      throw run.usageError("explore needs a FILE");
    }
    String file = run.arguments.getFirst();
    if (!Files.isRegularFile(Path.of(file))) {
      throw new IOException("there is no file " + file);
    }
    return file;
  }

  private List<String> save(Findings<ProgramEnding> findings, String program) throws IOException {
    Path folder = schedules == null ? Files.createTempDirectory("gyre-schedules-") : schedules;
    String part = shard.equals("1/1") ? "" : ".shard-" + shard.replace("/", "-of-");
    List<String> paths = new ArrayList<>();
    for (Outcome<ProgramEnding> outcome : findings.outcomes()) {
      Path path = folder.resolve(program + part + "." + (paths.size() + 1) + ".schedule");
      Files.writeString(
          path, ScheduleText.write(outcome.account().saved(), outcome.account().sentences()));
      RecordingFile.save(outcome.ending().recording(), path);
      paths.add(path.toAbsolutePath().toString());
    }
    return paths;
  }
}
