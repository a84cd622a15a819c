package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code NODE_V8_COVERAGE} and {@code --cpu-prof}. */
class RecordingsTest {
  @TempDir Path folder;

  @BeforeEach
  void needsAnInspector() {
    Debugged.assumeAnInspector();
  }

  private Debugged cover(String code, String... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("main.js"), code);
    return new Debugged(
        file, options -> options.environment(Map.of("NODE_V8_COVERAGE", "out/覆盖")), flags);
  }

  private List<String> texts(String name) throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      for (Path file : files.sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }

  private static String calls(String function, int count) {
    return "\"%s\",\"ranges\":\\[\\{[^}]*\"count\":%d}".formatted(function, count);
  }

  @Test
  void coverageIsWrittenWhenTakenAndAtAnyExit() throws IOException {
    String code =
        """
        function counted() {}
        counted(), counted();
        require('v8').takeCoverage();
        process.on('exit', counted);
        throw new Error();
        //# sourceMappingURL=data:application/json,{"version":3,"sources":["a.ts"],"mappings":"AAAA"}
        """;
    try (var program = cover(code)) {
      assertThat(program.finish()).isEqualTo(1);
    }
    assertThat(texts("out/覆盖"))
        .satisfiesExactly(
            taken -> assertThat(taken).containsPattern(calls("counted", 2)),
            last -> assertThat(last).containsPattern(calls("counted", 1)))
        .allSatisfy(text -> assertThat(text).contains("source-map-cache", "a.ts", "lineLengths"));
  }

  @Test
  void aWorkerThatOutlivesTheProgramHasCoverageToo() throws IOException {
    String code =
        """
        const { Worker, parentPort } = require('worker_threads');
        function inWorker() { parentPort.postMessage(0); for (;;); }
        if (parentPort) inWorker();
        require('v8').stopCoverage();
        new Worker(__filename).on('message', () => process.exit());
        """;
    try (var program = cover(code)) {
      assertThat(program.finish()).isZero();
    }
    assertThat(texts("out/覆盖")).singleElement().asString().containsPattern(calls("inWorker", 1));
  }

  @Test
  void coverageNeedsTheRightToWrite() throws IOException {
    try (var program = cover("", "--permission")) {
      assertThat(program.finish()).isZero();
      assertThat(program.stderr).contains("could not be written", "FileSystemWrite");
    }
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aProfileIsWrittenWhereTheFlagsSay() throws IOException {
    Path file = Files.writeString(folder.resolve("main.js"), "process.exit(3)");
    try (var program =
        new Debugged(file, "--cpu-prof", "--cpu-prof-dir=a/b", "--cpu-prof-name=c.json")) {
      assertThat(program.finish()).isEqualTo(3);
    }
    assertThat(Files.readString(folder.resolve("a/b/c.json")))
        .startsWith("{\"nodes\":[")
        .contains("\"(root)\"", "\"samples\":")
        .endsWith("]}");
  }

  @Test
  void anEngineWithNoInspectorSaysWhichHasOne() throws IOException {
    Path file = Files.writeString(folder.resolve("main.js"), "");
    try (var program = new Debugged(file, options -> options.engine("graal"), "--cpu-prof")) {
      assertThat(program.finish()).isEqualTo(9);
      assertThat(program.stderr).contains("--cpu-prof", "--engine v8");
    }
  }
}
