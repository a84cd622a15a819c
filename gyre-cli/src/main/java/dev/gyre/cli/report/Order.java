package dev.gyre.cli.report;

import dev.gyre.cli.report.Cause.Step;
import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.EventName;
import dev.gyre.sim.internal.story.Happening;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of one run's order that shows a race. */
final class Order {
  /** How many events are shown after the orders part, and around each that races. */
  private static final int AT_THE_PARTING = 8;

  private static final int AROUND = 2;

  private final List<Happening> order;
  private final Map<EventName, String> marks;
  private final Map<EventName, @Nullable EventName> causes = new HashMap<>();

  /** The mark of what leads to one of the racers, or follows from one; empty if it is several. */
  private final Map<EventName, String> chains = new HashMap<>();

  Order(List<Happening> order, List<Event> racers, Map<EventName, String> marks) {
    this.order = order;
    this.marks = marks;
    racers.forEach(racer -> causes.put(racer.name(), racer.cause()));
    order.forEach(happening -> causes.put(happening.event().name(), happening.event().cause()));
    marks.forEach(this::markCauses);
    Map<EventName, String> followers = new HashMap<>(marks);
    for (Happening happening : order) {
      String mark = followers.get(causes.get(happening.event().name()));
      if (mark != null && followers.putIfAbsent(happening.event().name(), mark) == null) {
        chains.putIfAbsent(happening.event().name(), mark);
      }
    }
  }

  private void markCauses(EventName racer, String mark) {
    EventName at = causes.get(racer);
    // A racer that this run lacks has its causes from the other, where they may lead in a circle.
    for (int left = causes.size(); at != null && left > 0; at = causes.get(at), left--) {
      chains.merge(at, mark, (one, other) -> one.equals(other) ? one : "");
    }
  }

  /** How many events two orders begin with alike. */
  static int parting(List<Happening> one, List<Happening> other) {
    int alike = 0;
    while (alike < Math.min(one.size(), other.size()) && one.get(alike).isLike(other.get(alike))) {
      alike++;
    }
    return alike;
  }

  List<Step> stepsFrom(int parting) {
    if (order.isEmpty()) {
      return List.of();
    }
    List<Integer> marked =
        IntStream.range(0, order.size())
            .filter(at -> marks.containsKey(order.get(at).event().name()))
            .boxed()
            .toList();
    List<Step> steps = new ArrayList<>();
    int skipped = 0;
    for (int at = Math.max(0, parting - AROUND); at < order.size(); at++) {
      int here = at;
      if (at >= parting + AT_THE_PARTING
          && marked.stream().noneMatch(racer -> Math.abs(racer - here) <= AROUND)) {
        skipped++;
        continue;
      } else if (skipped > 0) {
        steps.add(new Step("", "… " + skipped + " more"));
        skipped = 0;
      }
      steps.add(toStep(order.get(at)));
    }
    steps.add(new Step("", skipped == 0 ? "(the end)" : "… " + skipped + " more"));
    return steps;
  }

  private Step toStep(Happening happening) {
    EventName name = happening.event().name();
    return new Step(
        marks.getOrDefault(name, chains.getOrDefault(name, "").toLowerCase(Locale.ROOT)),
        "%d ms: %s%s"
            .formatted(
                happening.millis(),
                happening.event().briefly().replaceFirst("^the ", "").replace("`", ""),
                happening.remark().isEmpty() ? "" : " → " + happening.remark()));
  }
}
