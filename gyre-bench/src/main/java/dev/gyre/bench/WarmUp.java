package dev.gyre.bench;

import java.util.ArrayList;
import java.util.List;

/** How the cost of some work falls as it is repeated. */
final class WarmUp {
  private static final int ROUNDS_THAT_COUNT = 3;
  private static final double NEARLY_WARM = 1.25;

  private record Round(double cost, double endSeconds) {}

  private final List<Round> rounds = new ArrayList<>();

  /** Reads what {@code peer.js} prints. */
  static WarmUp parse(String lines) {
    WarmUp warmUp = new WarmUp();
    lines
        .lines()
        .map(line -> line.split(" ", -1))
        .forEach(words -> warmUp.add(Double.parseDouble(words[0]), Double.parseDouble(words[1])));
    return warmUp;
  }

  void add(double cost, double endSeconds) {
    rounds.add(new Round(cost, endSeconds));
  }

  /** The median of the last rounds. */
  double warm() {
    List<Round> last = rounds.subList(rounds.size() - ROUNDS_THAT_COUNT, rounds.size());
    return last.stream().map(Round::cost).sorted().toList().get(ROUNDS_THAT_COUNT / 2);
  }

  /** The warm cost, the first round's, and the seconds until a round was nearly warm. */
  List<Double> figures() {
    double limit = warm() * NEARLY_WARM;
    Round firstWarm =
        rounds.stream().filter(round -> round.cost <= limit).findFirst().orElseThrow();
    return List.of(warm(), rounds.getFirst().cost, firstWarm.endSeconds);
  }
}
