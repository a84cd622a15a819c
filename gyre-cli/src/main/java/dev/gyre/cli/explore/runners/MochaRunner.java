package dev.gyre.cli.explore.runners;

import dev.gyre.cli.program.Invocation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Mocha, which runs all of a suite's files in one program. */
final class MochaRunner implements TestRunner {
  @Override
  public String name() {
    return "mocha";
  }

  @Override
  public @Nullable Invocation invocationIn(List<String> command) {
    return TestScript.invocationOf(command, Set.of("mocha", "_mocha", "mocha.js"));
  }

  @Override
  public List<Company> companies() {
    return List.of(Company.values());
  }
}
