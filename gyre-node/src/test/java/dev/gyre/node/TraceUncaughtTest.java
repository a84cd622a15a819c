package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceUncaughtTest {
  private Path main;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    main =
        Files.writeString(
            folder.toRealPath().resolve("main.js"),
            """
            process.once('uncaughtException', () => setImmediate(function outer() { inner(); }));
            function inner() { throw 1; }
            throw 1;
            """);
  }

  @Test
  void theStackIsThatOfTheFatalThrow() {
    assumeTrue(Files.exists(Path.of(System.getProperty("gyre.v8.home", ""), "libgyre-v8.so")));

    assertThat(stderrOf("v8", "--trace-uncaught"))
        .contains("1\nThrown at:\n    at inner (" + main + ":2:20)\n    at outer (" + main + ":1:");
    assertThat(stderrOf("v8")).contains("throw 1").doesNotContain("Thrown at");
  }

  @Test
  void anotherEngineNamesTheOneToUse() {
    assertThat(stderrOf("graal", "--trace-uncaught")).contains("--engine v8");
  }

  private String stderrOf(String engine, String... flags) {
    return Programs.run(main, options -> options.engine(engine).flags(List.of(flags))).stderr();
  }
}
