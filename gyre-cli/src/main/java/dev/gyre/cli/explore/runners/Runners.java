package dev.gyre.cli.explore.runners;

import java.io.IOException;
import java.util.List;

/** The test runners that have an adapter. */
final class Runners {
  /** It serves a project that names no other. */
  static final TestRunner NODE = new NodeTestRunner();

  static final List<TestRunner> ALL =
      List.of(NODE, new MochaRunner(), ToolchainRunner.JEST, ToolchainRunner.VITEST);

  private Runners() {}

  static TestRunner named(String name) throws IOException {
    for (TestRunner runner : ALL) {
      if (runner.name().equals(name)) {
        return runner;
      }
    }
    List<String> names = ALL.stream().map(TestRunner::name).toList();
    throw new IOException(
        "the runner must be one of " + String.join(", ", names) + ", not " + name);
  }
}
