package dev.gyre.cli.explore.tests;

import static java.util.Objects.requireNonNull;

import dev.gyre.cli.explore.results.TestError;
import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.simulation.OutsideServers;
import dev.gyre.sim.internal.schedule.Deviation;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Findings.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The verdict that a test's findings bear out. A failure counts only if nothing but a legal order
 * can be its cause.
 */
record Judgement(Verdict verdict, String reason, List<Outcome<TestEnding>> failures) {
  /**
   * @param doubtOfCompany why a test that fails alone could not be tried after the others, if so
   * @param hadTime whether there was time to repeat each failure
   * @param failsForReal whether the test fails so without the simulation
   */
  static Judgement of(
      Findings<TestEnding> findings,
      OutsideServers outside,
      String doubtOfCompany,
      boolean hadTime,
      Predicate<TestError> failsForReal) {
    List<String> doubts = new ArrayList<>();
    List<Outcome<TestEnding>> failures = new ArrayList<>();
    for (Outcome<TestEnding> outcome : findings.outcomes()) {
      String doubt = doubtOf(outcome, outside, hadTime);
      if (doubt != null) {
        doubts.add((isUsual(outcome) ? "" : "in some orders, ") + doubt);
      } else if (outcome.ending().failed()) {
        failures.add(outcome);
      }
    }
    Outcome<TestEnding> usual = findings.outcomes().getFirst();
    String gaps = String.join("; ", findings.gaps());
    if (usual.ending().failed()) {
      return failures.contains(usual)
          ? ofUsualFailure(findings, failures, doubtOfCompany, failsForReal)
          : notExplored(doubts.getFirst());
    } else if (!failures.isEmpty()) {
      return new Judgement(Verdict.RACES, "", failures);
    } else if (!doubts.isEmpty()) {
      return notExplored(doubts.getFirst());
    }
    return new Judgement(
        findings.isComplete() ? Verdict.PASSES : Verdict.PASSES_IN_THOSE_TRIED, gaps, List.of());
  }

  private static @Nullable String doubtOf(
      Outcome<TestEnding> outcome, OutsideServers outside, boolean hadTime) {
    TestEnding ending = outcome.ending();
    TestError error = ending.error();
    if (error == null) {
      return ending.isUndecided() ? ending.doubt() : null;
    } else if (hadTime && !isUsual(outcome) && outcome.account().departures().isEmpty()) {
      return "it fails, but not again under the same schedule: " + error.headline();
    }
    return outside.excuseFor(ending.dialled());
  }

  private static Judgement ofUsualFailure(
      Findings<TestEnding> findings,
      List<Outcome<TestEnding>> failures,
      String doubtOfCompany,
      Predicate<TestError> failsForReal) {
    TestError error = requireNonNull(failures.getFirst().ending().error());
    Outcome<TestEnding> passing =
        findings.outcomes().stream().filter(it -> it.ending().passed()).findFirst().orElse(null);
    if (passing == null && !doubtOfCompany.isEmpty()) {
      return notExplored(
          "it fails alone (%s), and after the tests before it: %s"
              .formatted(error.headline(), doubtOfCompany));
    } else if ((passing == null || onlyLetsTimePass(passing)) && !failsForReal.test(error)) {
      return notExplored(
          "it fails in the simulation, which a real run did not confirm: " + error.headline());
    } else if (passing == null) {
      return new Judgement(Verdict.ALWAYS_FAILS, "", List.of(failures.getFirst()));
    }
    List<String> saving = passing.account().sentences();
    return new Judgement(
        Verdict.RACES,
        "it fails in the usual order, and passes when " + String.join(" and ", saving),
        failures);
  }

  /** Code takes no time in the usual order, as it does on no real machine. */
  private static boolean onlyLetsTimePass(Outcome<TestEnding> outcome) {
    return outcome.schedule().deviations().stream()
        .map(Deviation::label)
        .allMatch(label -> label.question() == Question.STALL && label.subject().equals("clock"));
  }

  private static boolean isUsual(Outcome<TestEnding> outcome) {
    return outcome.schedule().deviations().isEmpty();
  }

  private static Judgement notExplored(String reason) {
    return new Judgement(Verdict.NOT_EXPLORED, reason, List.of());
  }
}
