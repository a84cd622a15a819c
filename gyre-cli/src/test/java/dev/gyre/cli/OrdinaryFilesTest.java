package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project as Windows editors save it gives the same as a clean one. */
class OrdinaryFilesTest {
  private static final String PRINTED = "你好 3 two\nlines\n";
  private static final String USE =
      "setImmediate(() => console.log(data.greeting, sum(1, 2), `two\nlines`));\n";
  private static final Map<String, String> PROJECT =
      Map.of(
          "package.json",
          "{\n\"type\": \"module\",\n\"imports\": {\"#data\": \"./数 据.json\"}\n}\n",
          "数 据.json",
          "{\n\"greeting\": \"你好\"\n}\n",
          "node_modules/sum/package.json",
          "{\n\"exports\": \"./加 法.js\"\n}\n",
          "node_modules/sum/加 法.js",
          "// 加法\nexports.sum = (a, b) => a + b;\n",
          "主 程序.cjs",
          "#!/usr/bin/env node\nconst { sum } = require('sum');\nconst data = require('#data');\n"
              + USE,
          "主 程序.js",
          "#!/usr/bin/env node\nimport { sum } from 'sum';\nimport data from '#data' with { type: 'json' };\n"
              + USE);

  @TempDir Path folder;

  /** Node takes a mark or a shebang at the start of a script, but not both. */
  private Path save(String main, String mark, String lineEnd) throws IOException {
    Path project = Files.createTempDirectory(folder, "我的 项目");
    Files.createDirectories(project.resolve("node_modules/sum"));
    for (var file : PROJECT.entrySet()) {
      String text = mark.isEmpty() ? file.getValue() : file.getValue().replace("#!", "//");
      Files.writeString(project.resolve(file.getKey()), mark + text.replace("\n", lineEnd));
    }
    return project.resolve(main);
  }

  @ParameterizedTest
  @ValueSource(strings = {"主 程序.cjs", "主 程序.js"})
  void marksAndLineEndsChangeNothing(String main) throws IOException {
    for (Path program :
        List.of(save(main, "", "\n"), save(main, "", "\r\n"), save(main, "\uFEFF", "\r\n"))) {
      Traced traced = Traced.run(program, Profile.NODE24, Trace.as(TraceFormat.JSONL));
      assertThat(traced.stdout()).isEqualTo(PRINTED);
      assertThat(traced.events("output"))
          .map(event -> Traced.pick(event, "/at/file", "/at/line"))
          .containsOnly(program + " 4");

      assertThat(Explored.search(program, Settings.of(Profile.NODE24), 5).outcomes())
          .map(outcome -> outcome.ending().stdout())
          .containsExactly(PRINTED);
    }
  }
}
