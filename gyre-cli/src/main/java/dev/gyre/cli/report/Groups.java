package dev.gyre.cli.report;

import dev.gyre.sim.internal.search.Account;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Puts together the failures that have one cause. */
public final class Groups {
  private Groups() {}

  /** The first of each group needs the fewest deviations, and stands for the rest. */
  public static <T> List<List<T>> byCause(List<T> failures, Function<T, Account> accountOf) {
    List<List<T>> groups = new ArrayList<>();
    Comparator<T> simplest = Comparator.comparingInt(it -> accountOf.apply(it).departures().size());
    for (T failure : failures.stream().sorted(simplest).toList()) {
      groups.stream()
          .filter(group -> accountOf.apply(failure).hasCauseOf(accountOf.apply(group.getFirst())))
          .findFirst()
          .ifPresentOrElse(
              group -> group.add(failure), () -> groups.add(new ArrayList<>(List.of(failure))));
    }
    return groups;
  }
}
