package dev.gyre.cli.explore.runners;

import dev.gyre.cli.program.Invocation;
import dev.gyre.node.runtime.NodeOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The adapter for one test runner. Its other half is a built-in, which drives the project's own
 * copy of the runner, and talks to the search as {@code internal/explore/link.js} describes.
 */
public interface TestRunner {
  /** Its name for {@code --runner}, and that of its npm package if it has one. */
  String name();

  /**
   * Finds this runner in one command of a test script, such as {@code nyc mocha --exit test}.
   *
   * @return Node's flags and the runner's own arguments, or null if the command does not start it
   */
  @Nullable Invocation invocationIn(List<String> command);

  /** What to try, in this order, until a test passes in the usual order. */
  default List<Company> companies() {
    return List.of(Company.NONE, Company.FILE);
  }

  /** Makes a program that has the project's folder, flags and environment into the adapter. */
  default void prepare(NodeOptions options) {
    options.mainBuiltin("internal/explore/" + name());
  }
}
