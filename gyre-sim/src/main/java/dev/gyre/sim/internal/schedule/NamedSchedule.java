package dev.gyre.sim.internal.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A schedule that names its events rather than counts its steps, and so outlives an edit.
 *
 * @param fails whether the program failed in this order when it was saved
 */
public record NamedSchedule(
    Settings settings, @Nullable String test, boolean fails, List<Move> moves)
    implements SavedSchedule {
  public NamedSchedule {
    moves = List.copyOf(moves);
  }

  @Override
  public boolean isUsual() {
    return moves.isEmpty();
  }

  @Override
  public NamedSchedule withTest(String named) {
    return new NamedSchedule(settings, named, fails, moves);
  }
}
