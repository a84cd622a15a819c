package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceMapsTest {
  /** All of the first line comes from the third line of the source, from its third column. */
  private static final String MAP =
      """
      {"version": 3, "sources": ["main.ts"], "sourcesContent": ["\\n\\n  original();"], "mappings": "AAEE"}
      """;

  @TempDir Path folder;

  @Test
  void anUncaughtErrorShowsTheOriginalLine() throws IOException {
    Path source = folder.toRealPath().resolve("main.ts");

    for (String code : List.of("throw new Error('no')", "Buffer.alloc(-1)")) {
      assertThat(report(code, "\uFEFF" + MAP))
          .startsWith(source + ":3\n  original();\n  ^\n")
          .contains("(" + source + ":3:3)");
    }
  }

  @Test
  void aDamagedMapIsNamedAndTheErrorIsKept() throws IOException {
    assertThat(report("throw new Error('kept')", MAP.substring(0, 20)))
        .containsOnlyOnce("main.js.map of " + folder.toRealPath().resolve("main.js"))
        .contains("JSON", "Error: kept", "main.js:1:7");
    assertThat(report("throw new Error('kept')", MAP.replace("AAEE", "A?EE")))
        .contains("main.js.map", "\"mappings\" is not base64 VLQ", "Error: kept");
  }

  private String report(String code, String map) throws IOException {
    Files.writeString(folder.resolve("main.js.map"), map);
    Path main =
        Files.writeString(folder.resolve("main.js"), code + "\n//# sourceMappingURL=main.js.map\n");
    return Programs.run(main, options -> options.flags(List.of("--enable-source-maps"))).stderr();
  }
}
