package dev.gyre.node.binding.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EditScriptTest {
  private final Random random = new Random(7);

  @Test
  void aShortScriptIsTheShortest() {
    for (int i = 0; i < 2000; i++) {
      List<String> actual = items(random.nextInt(12));
      List<String> expected = items(random.nextInt(12));
      assertThat(sharedBy(actual, expected)).isEqualTo(longestInCommon(actual, expected));
    }
  }

  @Test
  void aLongScriptStillTurnsOneListIntoTheOther() {
    assertThat(sharedBy(items(20_000), items(15_000))).isGreaterThan(10_000);
  }

  @Test
  void listsWithNothingInCommonComeOneAfterTheOther() {
    List<String> actual = IntStream.range(0, 50_000).mapToObj(i -> "a" + i).toList();
    List<String> expected = IntStream.range(0, 50_000).mapToObj(i -> "b" + i).toList();
    assertThat(EditScript.between(actual, expected))
        .isEqualTo("+".repeat(50_000) + "-".repeat(50_000));
  }

  private List<String> items(int count) {
    return random.ints(count, 0, 3).mapToObj(String::valueOf).toList();
  }

  /** Follows the script, and counts the items that it keeps. */
  private static int sharedBy(List<String> actual, List<String> expected) {
    List<String> made = new ArrayList<>();
    int next = 0;
    int shared = 0;
    for (int mark : EditScript.between(actual, expected).chars().toArray()) {
      switch (mark) {
        case EditScript.ONLY_ACTUAL -> next++;
        case EditScript.ONLY_EXPECTED -> made.add(expected.get(made.size()));
        default -> {
          made.add(actual.get(next++));
          shared++;
        }
      }
    }
    assertThat(next).isEqualTo(actual.size());
    assertThat(made).isEqualTo(expected);
    return shared;
  }

  private static int longestInCommon(List<String> a, List<String> b) {
    int[][] longest = new int[a.size() + 1][b.size() + 1];
    for (int i = 0; i < a.size(); i++) {
      for (int j = 0; j < b.size(); j++) {
        longest[i + 1][j + 1] =
            a.get(i).equals(b.get(j))
                ? longest[i][j] + 1
                : Math.max(longest[i][j + 1], longest[i + 1][j]);
      }
    }
    return longest[a.size()][b.size()];
  }
}
