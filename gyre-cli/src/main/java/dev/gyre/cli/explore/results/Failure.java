package dev.gyre.cli.explore.results;

import dev.gyre.sim.internal.schedule.Schedule;
import java.nio.file.Path;
import java.util.List;

/**
 * One cause for which a test fails, with the shortest schedule found for it.
 *
 * @param savedAt where the schedule is. It names its test, so {@code gyre run --replay} needs
 *     nothing else
 * @param explanation a sentence for each deviation
 * @param runs how many of the search's runs failed so
 */
public record Failure(
    TestError error, Schedule schedule, Path savedAt, List<String> explanation, int runs) {}
