package dev.gyre.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the contestants of each contest in turn, round after round, and prints Markdown tables. */
public final class Bench {
  /** One way to do a contest's work. A run gives a figure for each of the contest's units. */
  record Contestant(String name, Run run) {}

  interface Run {
    List<Double> measure() throws Exception;
  }

  /** Less is better in every unit. Ratios are to the first contestant. */
  record Contest(String name, List<String> units, List<Contestant> contestants) {}

  private Bench() {}

  public static void main(String[] args) throws Exception {
    Pattern wanted = Pattern.compile(args.length > 0 ? args[0] : "");
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 5;
    Pattern entered = Pattern.compile(args.length > 2 ? args[2] : "");
    List<Contest> contests = new ArrayList<>(Contests.all());
    contests.addAll(JavaScriptContests.all());
    for (Contest contest : contests) {
      if (wanted.matcher(contest.name).find()) {
        print(contest, hold(contest, rounds, entered));
      }
    }
  }

  private static Map<String, List<List<Double>>> hold(Contest contest, int rounds, Pattern entered)
      throws Exception {
    Map<String, List<List<Double>>> runs = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Contestant contestant : contest.contestants) {
        if (entered.matcher(contestant.name).find()) {
          runs.computeIfAbsent(contestant.name, name -> new ArrayList<>())
              .add(contestant.run.measure());
        }
      }
    }
    return runs;
  }

  private static void print(Contest contest, Map<String, List<List<Double>>> runs) {
    StringBuilder table = new StringBuilder("| " + contest.name + " |");
    contest.units.forEach(unit -> table.append(' ').append(unit).append(" | range | ratio |"));
    table.append("\n|---|").append("--:|--:|--:|".repeat(contest.units.size())).append('\n');
    for (Map.Entry<String, List<List<Double>>> row : runs.entrySet()) {
      table.append("| ").append(row.getKey()).append(" |");
      for (int unit = 0; unit < contest.units.size(); unit++) {
        List<Double> figures = sorted(row.getValue(), unit);
        double reference = median(sorted(runs.values().iterator().next(), unit));
        table.append(
            " %s | %s to %s | %s |"
                .formatted(
                    show(median(figures)),
                    show(figures.getFirst()),
                    show(figures.getLast()),
                    reference == 0 ? "" : "%.2f".formatted(median(figures) / reference)));
      }
      table.append('\n');
    }
    System.out.println(table);
  }

  private static List<Double> sorted(List<List<Double>> runs, int unit) {
    return runs.stream().map(figures -> figures.get(unit)).sorted().toList();
  }

  private static double median(List<Double> sorted) {
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  private static String show(double figure) {
    return (figure < 100 ? "%.2f" : "%,.0f").formatted(figure);
  }
}
