package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.runners.Company;
import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.sim.internal.search.Search;
import java.util.List;

/**
 * A test's search, begun in one company.
 *
 * @param usual how the test ended there in the usual order
 * @param doubtOfCompany why a test that fails alone could not be tried after the others, if so
 * @param runsElsewhere how many runs were made in other companies
 */
record Footing(
    TestProgram program,
    Search<TestEnding> search,
    TestEnding usual,
    String doubtOfCompany,
    int runsElsewhere) {
  static Footing begin(Job job, TestProgram program, ExploredTest.Ledger ledger) {
    ExploredTest test = new ExploredTest(job, program, ledger);
    Search<TestEnding> search =
        new Search<>(test, job.settings(), job.limits(), job.runs().workers());
    return new Footing(program, search, search.begin(), "", 0);
  }

  /** Moves to the least company in which the test passes, if there is one. */
  Footing findCompany(Job job, ExploredTest.Ledger ledger) {
    List<Company> companies =
        program.id().path().isEmpty() ? List.of(Company.NONE) : job.project().runner().companies();
    String doubt = "";
    int runs = 0;
    for (Company company : companies.subList(1, companies.size())) {
      Footing other = begin(job, program.in(company), ledger);
      runs++;
      if (other.usual.passed()) {
        return new Footing(other.program, other.search, other.usual, "", runs);
      } else if (!other.usual.failed()) {
        doubt = other.usual.isUndecided() ? other.usual.doubt() : "it skips itself";
        break;
      }
    }
    return new Footing(program, search, usual, doubt, runs);
  }
}
