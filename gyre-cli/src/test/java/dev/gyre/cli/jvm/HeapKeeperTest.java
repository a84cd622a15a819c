package dev.gyre.cli.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapKeeperTest {
  private long usedMegabytes;

  @Test
  void itCollectsOnceGarbageOutgrowsWhatIsAlive() {
    List<Long> collectedAt = new ArrayList<>();
    HeapKeeper keeper =
        new HeapKeeper(
            () -> usedMegabytes << 20,
            () -> {
              collectedAt.add(usedMegabytes);
              usedMegabytes = 100;
            });

    for (int promoted = 0; promoted < 1200; promoted++) {
      usedMegabytes++;
      keeper.check();
    }

    assertThat(collectedAt).containsExactly(257L, 557L, 557L);
  }
}
