package dev.gyre.engine.graal;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;

/**
 * Stable sorts that ask a comparator one question only, always with the items the same way round,
 * and the same question as Node. So one that never answers 0, or never less than 0, gives Node's
 * order. Java's sort asks both ways, and gives up when the answers disagree.
 */
final class MergeSorts {
  /** Below this length Node inserts too, so even a comparator that is no order at all agrees. */
  private static final int SHORTEST_MERGED_ARRAY = 64;

  private interface Question {
    boolean overtakes(Object later, Object earlier);
  }

  private final Object[] items;
  private final Question question;
  private final int shortestMerged;
  private final Object[] spare;

  private MergeSorts(Object[] items, int shortestMerged, Question question) {
    this.items = items;
    this.question = question;
    this.shortestMerged = shortestMerged;
    spare = new Object[items.length < shortestMerged ? 0 : items.length / 2];
  }

  static void sortAsArray(Object[] items, Comparator<Object> comparator) {
    new MergeSorts(
            items,
            SHORTEST_MERGED_ARRAY,
            (later, earlier) -> comparator.compare(later, earlier) < 0)
        .sortUsingRuns(0, items.length);
  }

  static void sortAsTypedArray(Object[] items, Comparator<Object> comparator) {
    new MergeSorts(items, 2, (later, earlier) -> comparator.compare(earlier, later) > 0)
        .sortByHalves(0, items.length);
  }

  private void sortByHalves(int from, int to) {
    if (to - from >= shortestMerged) {
      int middle = (from + to) >>> 1;
      sortByHalves(from, middle);
      sortByHalves(middle, to);
      merge(from, middle, to);
    }
  }

  private void sortUsingRuns(int from, int to) {
    if (to - from >= shortestMerged) {
      int middle = (from + to) >>> 1;
      sortUsingRuns(from, middle);
      sortUsingRuns(middle, to);
      if (question.overtakes(items[middle], items[middle - 1])) {
        merge(from, middle, to);
      }
    } else if (to - from > 1) {
      for (int next = straightenFirstRun(from, to); next < to; next++) {
        insert(from, next);
      }
    }
  }

  /** Returns where the first rising or falling run ends, having made it rise. */
  private int straightenFirstRun(int from, int to) {
    boolean falls = question.overtakes(items[from + 1], items[from]);
    int end = from + 2;
    while (end < to && question.overtakes(items[end], items[end - 1]) == falls) {
      end++;
    }
    if (falls) {
      Collections.reverse(Arrays.asList(items).subList(from, end));
    }
    return end;
  }

  private void insert(int from, int index) {
    Object item = items[index];
    int place = from;
    for (int limit = index; place < limit; ) {
      int probe = (place + limit) >>> 1;
      if (question.overtakes(item, items[probe])) {
        limit = probe;
      } else {
        place = probe + 1;
      }
    }
    System.arraycopy(items, place, items, place + 1, index - place);
    items[place] = item;
  }

  private void merge(int from, int middle, int to) {
    int earlierCount = middle - from;
    System.arraycopy(items, from, spare, 0, earlierCount);
    for (int earlier = 0, later = middle, next = from; earlier < earlierCount; next++) {
      boolean takesLater = later < to && question.overtakes(items[later], spare[earlier]);
      items[next] = takesLater ? items[later++] : spare[earlier++];
    }
  }
}
