package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.results.TestError;
import dev.gyre.cli.explore.runners.Message;
import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.cli.explore.runners.TestRun;
import dev.gyre.cli.simulation.OutsideServers;
import dev.gyre.cli.simulation.Patience;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Subject;
import dev.gyre.sim.internal.services.Session;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** One test, in one company, as the subject of a search. */
final class ExploredTest implements Subject<TestEnding> {
  /** What all of a test's runs have cost and shown, whatever their company. */
  static final class Ledger {
    final AtomicLong nanos = new AtomicLong();
    final OutsideServers outside = new OutsideServers();

    /** The most that a run in the usual order came to. */
    volatile List<Message> subtests = List.of();
  }

  private final Job job;
  private final TestProgram program;
  private final Ledger ledger;
  private final Subject<TestEnding> checked;

  ExploredTest(Job job, TestProgram program, Ledger ledger) {
    this.job = job;
    this.program = program;
    this.ledger = ledger;
    checked = job.runs().services().subject(this::runOnce);
  }

  /** A refusal leaves only this run undecided, since the other tests go on. */
  @Override
  public TestEnding run(Settings settings, Chooser chooser, boolean explained) {
    try {
      return checked.run(settings, chooser, explained);
    } catch (Halt halt) {
      if (halt.reason() == Halt.Reason.MISFIT) {
        throw halt;
      }
      return TestEnding.undecided(Complaints.clauseOf(halt.getMessage()), /* wasCutOff= */ false);
    }
  }

  private TestEnding runOnce(
      Settings settings, Chooser chooser, boolean explained, Session session) {
    if (!job.splitsWrites()) {
      chooser.keepWritesWhole();
    }
    Complaints complaints = new Complaints();
    NodeOptions options = job.programs().get().stdio(complaints);
    TestRun test =
        program.start(
            job.project(), options, chooser, new Patience(settings, chooser)::graceMillis);
    long startNanos = System.nanoTime();
    try {
      SearchedRuns.Run run =
          job.runs().run(options, settings, chooser, explained, session, backend -> {});
      TestEnding ending =
          endingOf(test, run, session, complaints.causeOf(run.exitCode(), run.stopReason()));
      ledger.outside.learnFrom(run, ending.passed());
      return ending;
    } finally {
      ledger.nanos.addAndGet(System.nanoTime() - startNanos);
      if (chooser.deviations().isEmpty() && test.subtests().size() > ledger.subtests.size()) {
        ledger.subtests = test.subtests();
      }
    }
  }

  private TestEnding endingOf(TestRun test, SearchedRuns.Run run, Session session, String cause) {
    if (run.isUndecided()) {
      return TestEnding.undecided(cause, /* wasCutOff= */ true);
    } else if (!test.hasBegun()) {
      return TestEnding.undecided("it did not start: " + cause, run.wasCutOff());
    }
    TestError error = test.errorAfter(run.exitCode(), run.stopReason());
    if (error != null && test.lacksFeature()) {
      return TestEnding.undecided(error.headline(), run.wasCutOff());
    }
    TestEnding.Kind unfailed = test.isSkipped() ? TestEnding.Kind.SKIPPED : TestEnding.Kind.PASSED;
    return new TestEnding(
        error == null ? unfailed : TestEnding.Kind.FAILED,
        error,
        "",
        run.wasCutOff(),
        run.dialled(),
        session.recording());
  }
}
