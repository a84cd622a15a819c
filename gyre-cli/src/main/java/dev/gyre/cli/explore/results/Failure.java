package dev.gyre.cli.explore.results;

import dev.gyre.sim.internal.search.Account;
import java.nio.file.Path;

/**
 * One way in which a test fails.
 *
 * @param savedAt where the account's schedule is. It names its test, so {@code gyre run --replay}
 *     needs nothing else
 * @param runs how many of the search's runs failed so
 * @param trace in the stored format; empty if none was made
 */
public record Failure(TestError error, Account account, Path savedAt, int runs, String trace) {}
