package dev.gyre.trace;

import dev.gyre.trace.History.Call;
import dev.gyre.trace.Precedence.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Why one line was printed before another, for the page and the text alike.
 *
 * <p>Each line has a chain of callbacks behind it. Whenever one of the first chain ran, one of the
 * second was waiting, and a rule chose between them. The answer is those rules, oldest first.
 *
 * @param isTiming whether any of them depended on the machine's speed
 */
record Answer(boolean isTiming, List<String> reasons) {
  private static final int MOST_STEPS = 500;

  private record Contest(Call ran, Call waited, Rule rule) {
    String sentence() {
      boolean areAlike = ran.name().equals(waited.name());
      String first = areAlike ? ran.numberedName() : ran.name();
      String second = areAlike ? waited.numberedName() : waited.name();
      return "T" + first.substring(1) + " ran before " + second + ": " + rule.text() + ".";
    }
  }

  String verdict() {
    return isTiming
        ? "Timing decided this, so it may be a race."
        : "The loop's rules decided this, not timing.";
  }

  /** Takes the callbacks that printed the lines, in the order of the lines. */
  static Answer of(History history, long firstCallback, long secondCallback) {
    Call first = history.call(firstCallback);
    Call second = history.call(secondCallback);
    if (first == null || second == null) {
      return fixed("One was printed outside the loop's callbacks, by the code that runs the loop.");
    } else if (firstCallback == secondCallback) {
      return fixed("Both were printed by " + first.name() + ", which runs from top to bottom.");
    } else if (firstCallback > secondCallback) {
      return fixed(
          "The call stack emptied between two functions of %s, so %s ran there."
              .formatted(second.name(), first.name()));
    }
    List<Contest> contests = contests(new Precedence(history.profile), first, second);
    if (contests.isEmpty()) {
      return fixed(
          "The first was printed by %s, which led to %s. What a callback schedules waits for its end."
              .formatted(first.name(), second.name()));
    }
    return explain(contests);
  }

  private static List<Contest> contests(Precedence precedence, Call first, Call second) {
    List<Contest> contests = new ArrayList<>();
    Call waited = second;
    for (Call ran = first; ran != null && contests.size() < MOST_STEPS; ran = ran.cause) {
      while (waited.cause != null && waited.cause.start.callback() > ran.start.callback()) {
        waited = waited.cause;
      }
      if (ran.equals(waited.cause)) {
        break;
      }
      contests.add(new Contest(ran, waited, precedence.between(ran, waited)));
    }
    Collections.reverse(contests);
    return contests;
  }

  private static Answer explain(List<Contest> contests) {
    Map<Rule, String> reasons = new LinkedHashMap<>();
    for (Contest contest : contests) {
      reasons.computeIfAbsent(contest.rule, rule -> contest.sentence());
    }
    if (contests.size() == MOST_STEPS) {
      reasons.put(new Rule("", true), "Only the last " + MOST_STEPS + " callbacks were followed.");
    }
    return new Answer(
        reasons.keySet().stream().anyMatch(Rule::isTiming), List.copyOf(reasons.values()));
  }

  private static Answer fixed(String reason) {
    return new Answer(/* isTiming= */ false, List.of(reason));
  }
}
