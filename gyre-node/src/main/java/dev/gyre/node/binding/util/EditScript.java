package dev.gyre.node.binding.util;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The edits that turn one list into another, by Myers's greedy search. That takes the square of the
 * edits in time and memory, so a long search settles for its furthest point and starts again there.
 * The script is the shortest whenever one search is enough.
 */
final class EditScript {
  static final char IN_BOTH = '=';
  static final char ONLY_ACTUAL = '+';
  static final char ONLY_EXPECTED = '-';

  private static final int EDITS_PER_SEARCH = 2048;
  private static final int UNREACHED = -1;

  private final int[] actual;
  private final int[] expected;
  private final StringBuilder marks = new StringBuilder();
  private int actualDone;
  private int expectedDone;

  private EditScript(List<String> actual, List<String> expected) {
    Map<String, Integer> numbers = new HashMap<>();
    this.actual = numbered(actual, numbers);
    this.expected = numbered(expected, numbers);
  }

  /** One mark for each step. */
  static String between(List<String> actual, List<String> expected) {
    EditScript script = new EditScript(actual, expected);
    if (script.search()) {
      return script.marks.toString();
    }
    // A search that settles early could run past the shared end, so that is set aside.
    int shared = script.sharedAtEnd();
    script =
        new EditScript(
            actual.subList(0, actual.size() - shared),
            expected.subList(0, expected.size() - shared));
    boolean isDone;
    do {
      isDone = script.search();
    } while (!isDone);
    return script.marks + String.valueOf(IN_BOTH).repeat(shared);
  }

  private int sharedAtEnd() {
    int shared = 0;
    while (shared < Math.min(actual.length, expected.length)
        && actual[actual.length - 1 - shared] == expected[expected.length - 1 - shared]) {
      shared++;
    }
    return shared;
  }

  private static int[] numbered(List<String> items, Map<String, Integer> numbers) {
    return items.stream()
        .mapToInt(item -> numbers.computeIfAbsent(item, unseen -> numbers.size()))
        .toArray();
  }

  /**
   * Returns whether it reached the end. Round {@code n} holds, for each count of actual items among
   * n edits, how far that gets.
   */
  private boolean search() {
    List<int[]> rounds = new ArrayList<>();
    int[] previous = {};
    for (int edits = 0; ; edits++) {
      int[] round = new int[edits + 1];
      rounds.add(round);
      int best = 0;
      int bestProgress = UNREACHED;
      for (int taken = 0; taken <= edits; taken++) {
        int x = edits == 0 ? actualDone : afterEdit(previous, taken);
        if (x != UNREACHED) {
          int y = expectedIndex(x, edits, taken);
          while (x < actual.length && y < expected.length && actual[x] == expected[y]) {
            x++;
            y++;
          }
          if (x + y >= bestProgress) {
            best = taken;
            bestProgress = x + y;
          }
        }
        round[taken] = x;
      }
      boolean isDone = bestProgress == actual.length + expected.length;
      if (isDone || edits == EDITS_PER_SEARCH) {
        settle(rounds, best);
        return isDone;
      }
      previous = round;
    }
  }

  private int expectedIndex(int x, int edits, int taken) {
    return expectedDone + (x - actualDone) + edits - 2 * taken;
  }

  private int afterEdit(int[] previous, int taken) {
    return Math.max(afterActual(previous, taken), afterExpected(previous, taken));
  }

  private int afterActual(int[] previous, int taken) {
    int x = taken == 0 ? UNREACHED : previous[taken - 1];
    return x == UNREACHED || x == actual.length ? UNREACHED : x + 1;
  }

  private int afterExpected(int[] previous, int taken) {
    int x = taken == previous.length ? UNREACHED : previous[taken];
    return expectedIndex(x, previous.length - 1, taken) == expected.length ? UNREACHED : x;
  }

  /** Reads the path that ends at {@code last} of the last round backwards. */
  private void settle(List<int[]> rounds, int last) {
    StringBuilder reversed = new StringBuilder();
    int taken = last;
    int lastRound = rounds.size() - 1;
    for (int edits = lastRound; edits > 0; edits--) {
      int[] previous = rounds.get(edits - 1);
      int start = afterEdit(previous, taken);
      reversed.append(String.valueOf(IN_BOTH).repeat(rounds.get(edits)[taken] - start));
      boolean isExpected = start == afterExpected(previous, taken);
      reversed.append(isExpected ? ONLY_EXPECTED : ONLY_ACTUAL);
      taken -= isExpected ? 0 : 1;
    }
    reversed.append(String.valueOf(IN_BOTH).repeat(rounds.get(0)[0] - actualDone));
    marks.append(reversed.reverse());
    int end = rounds.get(lastRound)[last];
    expectedDone = expectedIndex(end, lastRound, last);
    actualDone = end;
  }
}
