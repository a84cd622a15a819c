package dev.gyre.loop.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import org.junit.jupiter.api.Test;

class SpinnerTest {
  @Test
  void waitsInVainBecomeRareButNeverStop() {
    Spinner spinner = new Spinner();
    BitSet tried = new BitSet();
    for (int wait = 0; wait < 1100; wait++) {
      int number = wait;
      spinner.await(
          () -> {
            tried.set(number);
            return false;
          });
    }

    assertThat(tried.stream()).containsExactly(0, 2, 6, 14, 30, 62, 126, 254, 510, 766, 1022);
  }
}
