package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.runtime.SharedEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedEngineTest {
  private final SharedEngine engine = new SharedEngine();
  @TempDir Path folder;

  @AfterEach
  void close() {
    engine.close();
  }

  private String run(String name) {
    Programs.Outcome outcome =
        Programs.run(folder.resolve(name), options -> options.sharedEngine(engine));
    return outcome.stdout() + outcome.stderr();
  }

  @Test
  void programsAtOnceShareNoValueAndHearOnlyTheirOwnHooks() throws IOException {
    Files.writeString(folder.resolve("counter.mjs"), "let n = 0; export const next = () => ++n;");
    Files.writeString(
        folder.resolve("main.js"),
        """
        Array.prototype.runs = ([].runs ?? 0) + 1;
        import('./counter.mjs').then(({ next }) => {
          let promises = 0;
          const hook = require('async_hooks').createHook({ init: () => promises++ }).enable();
          for (let i = 0; i < 100; i++) Promise.resolve();
          hook.disable();
          console.log([].runs, next(), promises);
        });
        """);
    assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> run("main.js")))
        .containsOnly("1 1 100\n");
  }

  @Test
  void aChangedFileIsParsedAgain() throws IOException {
    for (String name : new String[] {"main.js", "main.mjs"}) {
      Files.writeString(folder.resolve(name), "console.log('old')");
      assertThat(run(name)).isEqualTo("old\n");
      Files.writeString(folder.resolve(name), "console.log('new')");
      assertThat(run(name)).isEqualTo("new\n");
    }
  }
}
