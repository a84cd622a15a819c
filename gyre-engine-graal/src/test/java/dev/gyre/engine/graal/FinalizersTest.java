package dev.gyre.engine.graal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.engine.EngineOptions;
import dev.gyre.engine.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FinalizersTest {
  private static final String ONE_TARGET =
      """
      globalThis.finalized = [];
      globalThis.registry = new FinalizationRegistry((held) => finalized.push(held));
      globalThis.weak = new WeakRef({});
      registry.register(weak.deref(), 'gone');
      """;

  @Test
  void aCollectionThatNobodyAskedForRunsFinalizers() {
    try (GraalWorld world = new GraalWorld(EngineOptions.DEFAULT)) {
      world.run(ONE_TARGET);
      System.gc();
      assertThat(world.text("weak.deref()")).isEqualTo("undefined");
      while (world.posted.isEmpty()) {
        world.engine.microtasks().runAll(); // The JVM tells of it from another thread.
      }
      world.posted.remove().run();
      assertThat(world.text("finalized")).isEqualTo("gone");
    }
  }

  @Test
  void aDeterministicWorldSeesOnlyTheCollectionsThatItAsksFor() {
    try (GraalWorld world =
        new GraalWorld(new EngineOptions(false, true, true, Limits.NONE, null))) {
      world.run(ONE_TARGET + "registry.register({}, 'gone');");
      System.gc();
      assertThat(world.text("weak.deref()")).isEqualTo("[object Object]");
      assertThat(world.posted).isEmpty();
      world.engine.collectGarbage();
      world.posted.remove().run();
      assertThat(world.text("[weak.deref(), finalized]")).isEqualTo(",gone,gone");
    }
  }

  @Test
  void aFinalizerThatThrowsLeavesTheOthersToRunUnlessTheyAreUnregistered() {
    try (GraalWorld world = new GraalWorld(EngineOptions.DEFAULT)) {
      world.run(
          """
          globalThis.calls = 0;
          globalThis.registry = new FinalizationRegistry(() => {
            if (++calls === 1) throw new Error('first');
            registry.unregister(registry);
          });
          for (let i = 0; i < 5; i++) registry.register({}, i, registry);
          """);
      world.engine.collectGarbage();
      assertThatThrownBy(world.posted.remove()::run).hasMessageContaining("first");
      world.posted.remove().run();
      assertThat(world.text("calls")).isEqualTo("2");
    }
  }
}
