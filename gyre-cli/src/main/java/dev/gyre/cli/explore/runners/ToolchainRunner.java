package dev.gyre.cli.explore.runners;

import dev.gyre.cli.program.Invocation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A runner whose worker alone is simulated, while a real process compiles for it. */
record ToolchainRunner(String name, Set<String> programs) implements TestRunner {
  static final TestRunner JEST = new ToolchainRunner("jest", Set.of("jest", "jest.js"));
  static final TestRunner VITEST =
      new ToolchainRunner(
          "vitest", Set.of("vitest", "vitest.mjs", "node_modules/vitest/vitest.mjs"));

  @Override
  public @Nullable Invocation invocationIn(List<String> command) {
    return TestScript.invocationOf(command, programs);
  }
}
