package dev.gyre.sim;

import static java.util.Objects.requireNonNull;

import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.search.Search;
import dev.gyre.sim.internal.search.Storm;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** The search or the replay that one {@link ExploreTest} asks for, and its report. */
final class Exploration {
  private final ExploreTest test;
  private final SimulatedMethod method;
  private final ExtensionContext context;
  private final String name;

  Exploration(ExploreTest test, SimulatedMethod method, ExtensionContext context) {
    this.test = test;
    this.method = method;
    this.context = context;
    name =
        context.getRequiredTestClass().getSimpleName()
            + "."
            + context.getRequiredTestMethod().getName();
  }

  void run() throws Throwable {
    if (test.maxRuns() < 1 || test.maxDelayMillis() < 0 || test.faultyRuns() < 0) {
      throw new ExtensionConfigurationException(
          "maxRuns must be 1 or more, and maxDelayMillis and faultyRuns 0 or more");
    } else if (test.replay().isEmpty()) {
      search();
      return;
    }
    SavedSchedule schedule = ScheduleText.read(test.replay());
    Rerun rerun = new Rerun(schedule);
    Throwable failure = replay(schedule, rerun).failure();
    if (failure != null) {
      throw failure;
    }
    Rerun.Verdict verdict = rerun.verdict(/* failed= */ false);
    if (verdict.status() == Rerun.Status.IMPOSSIBLE) {
      throw new AssertionError("The test did not keep to its schedule: " + verdict.sentence());
    }
  }

  private void search() throws Throwable {
    Settings settings =
        new Settings(test.profile(), test.seed(), test.maxDelayMillis(), test.faults());
    int faultyRuns = faultyRuns();
    var search = new Search<>(method, settings, new Limits(test.maxRuns(), 0, 0, 1), Runnable::run);
    if (search.begin().failure() instanceof TestAbortedException assumption) {
      throw assumption;
    }
    search.advance(Limits.ENDLESS, (runs, outcomes, failures) -> true);
    Findings<SimulatedMethod.Result> findings = search.conclude();
    for (Findings.Outcome<SimulatedMethod.Result> outcome : findings.outcomes()) {
      if (outcome.ending().failed()) {
        throw explain(outcome, findings.runs());
      }
    }
    Storm.Result<SimulatedMethod.Result> storm = Storm.blow(method, settings, faultyRuns);
    Findings.Outcome<SimulatedMethod.Result> failure = storm.failure();
    if (failure != null) {
      throw explain(failure, findings.runs() + storm.runs());
    } else if (storm.runs() < faultyRuns) {
      throw new ExtensionConfigurationException(
          "faultyRuns needs a run in which a fault can strike: see Host.mayHave");
    }
    report(
        String.format(
                Locale.ROOT,
                "passed in %,d %s",
                findings.runs(),
                findings.runs() == 1 ? "run" : "runs")
            + (faultyRuns == 0
                ? ""
                : String.format(Locale.ROOT, ", and in %,d more with faults", faultyRuns))
            + (findings.isComplete()
                ? ". The search was complete."
                : ". The search was bounded: " + findings.gaps().get(0) + "."));
  }

  private int faultyRuns() {
    String given = context.getConfigurationParameter("gyre.faultyRuns").orElse(null);
    if (given == null || test.faultyRuns() == 0) {
      return test.faultyRuns();
    } else if (!given.matches("[0-9]{1,9}")) {
      throw new ExtensionConfigurationException(
          "gyre.faultyRuns must be a whole number, not " + given);
    }
    return Integer.parseInt(given);
  }

  private Throwable explain(Findings.Outcome<SimulatedMethod.Result> outcome, int runs) {
    Throwable failure = requireNonNull(outcome.ending().failure());
    // Tracing the turns of a run that was cut off would take long, and tell little.
    if (!outcome.ending().wasCutOff()) {
      failure = failAgain(outcome.schedule()).orElse(failure);
    }
    if (outcome.schedule().deviations().isEmpty()) {
      return failure;
    }
    return new AssertionError(
        String.format(
            Locale.ROOT,
            "The test fails when %s.\n%s\nFound in %,d runs. To repeat that order:\n\n@ExploreTest(replay = \"\"\"\n%s\"\"\")\n",
            String.join(", and ", outcome.account().sentences()),
            failure,
            runs,
            ScheduleText.write(outcome.account().saved(), List.of()).indent(4)),
        failure);
  }

  /** Gives nothing for a test that does not repeat itself. */
  private Optional<Throwable> failAgain(Schedule schedule) {
    try {
      SimulatedMethod.Result again = replay(schedule, new Rerun(schedule));
      return Optional.ofNullable(again.failed() ? again.failure() : null);
    } catch (Halt halt) {
      if (halt.reason() != Halt.Reason.MISFIT) {
        throw halt;
      }
      return Optional.empty();
    }
  }

  /** Runs one schedule with all that explains it. */
  private SimulatedMethod.Result replay(SavedSchedule schedule, Rerun rerun) {
    Path page =
        Onlooker.findTracer().isEmpty()
            ? null
            : Path.of(
                    context.getConfigurationParameter("gyre.traces").orElse("target/gyre"),
                    name + ".html")
                .toAbsolutePath();
    SimulatedMethod.Result result =
        method.run(schedule.settings(), rerun.chooser(), /* explained= */ true, page);
    if (page != null) {
      report("can be stepped through at " + page.toUri());
    }
    return result;
  }

  /** Build tools show a test's output, and few show its report entries. */
  private void report(String text) {
    System.out.println(name + " " + text);
    context.publishReportEntry("gyre", text);
  }
}
