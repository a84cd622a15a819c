package dev.gyre.cli.explore.results;

/** What a search can say of one test. */
public enum Verdict {
  PASSES("passes in every order"),
  PASSES_IN_THOSE_TRIED("passes in the orders tried"),
  RACES("races"),
  ALWAYS_FAILS("always fails"),
  NOT_EXPLORED("could not be explored"),
  /** The runner itself would not run it. */
  SKIPPED("is skipped");

  private final String words;

  Verdict(String words) {
    this.words = words;
  }

  /** What follows the test's name in a sentence. */
  public String words() {
    return words;
  }

  public boolean isPass() {
    return this == PASSES || this == PASSES_IN_THOSE_TRIED;
  }

  /** Whether a legal order breaks the test. */
  public boolean isFailure() {
    return this == RACES || this == ALWAYS_FAILS;
  }
}
