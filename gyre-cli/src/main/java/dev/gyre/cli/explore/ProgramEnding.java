package dev.gyre.cli.explore;

import dev.gyre.sim.internal.files.FileDifference;
import dev.gyre.sim.internal.files.Timestamps;
import dev.gyre.sim.internal.search.Ending;
import dev.gyre.sim.internal.services.Recording;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one run of a Node program ended.
 *
 * @param stopReason why the program did not end by itself, if it did not
 * @param files how the files that it left differ from those on the disk
 * @param dialled the TCP ports that it connected to
 * @param recording what its real services said, if it had any
 * @param outputVaries whether they make even one order print or write different things
 */
public record ProgramEnding(
    String stdout,
    String stderr,
    int exitCode,
    @Nullable String stopReason,
    boolean wasCutOff,
    boolean isUndecided,
    List<FileDifference> files,
    Set<Integer> dialled,
    @Nullable Recording recording,
    boolean outputVaries)
    implements Ending {
  /** The times that node:test prints. */
  private static final Pattern TEST_DURATION =
      Pattern.compile("(?m)(?<=duration_ms:? )[0-9.]+$|(?<=[✔✖▶﹣] .{0,500} \\()[0-9.]+(?=ms\\))");

  @Override
  public Object identity() {
    // How much a run prints before it is cut off depends on the machine.
    if (wasCutOff) {
      return List.of("cut off", isUndecided);
    }
    return outputVaries
        ? exitCode
        : List.of(exitCode, timeless(), files.stream().map(FileDifference::identity).toList());
  }

  ProgramEnding withVaryingOutput() {
    return new ProgramEnding(
        stdout,
        stderr,
        exitCode,
        stopReason,
        wasCutOff,
        isUndecided,
        files,
        dialled,
        recording,
        true);
  }

  @Override
  public Object fault() {
    return List.of(exitCode, Timestamps.blank(stderr.lines().findFirst().orElse("")));
  }

  @Override
  public boolean failed() {
    return exitCode != 0 && !isUndecided;
  }

  /** Its output, without what would make an outcome of every delay. */
  String timeless() {
    return Timestamps.blank(
        stdout.contains("duration_ms") ? TEST_DURATION.matcher(stdout).replaceAll("0") : stdout);
  }
}
