package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.cli.program.NodeInspector;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import dev.gyre.trace.diagnostics.WhyAlive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gyre's own tools name the source that was written, with no flag. */
class MappedSourcesTest {
  /** One line, whose second statement starts at column 36. */
  private static final String COMPILED =
      """
      require('fs').stat('.', say('s'));  setTimeout(say('t'), 9);
      function say(word) { return () => console.log(word); }
      """;

  /** Puts those statements on lines 11 and 21. */
  private static final String MAP =
      "{\"version\":3,\"sources\":[\"src/应用 a.ts\"],\"mappings\":\"AAUA,oCAUA\"}";

  @TempDir Path folder;
  private final StringBuilder stderr = new StringBuilder();

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Path compiled(String map) throws IOException {
    write("src/应用 a.ts", "as it was written");
    write("a b.map", map);
    return write("a.js", COMPILED + "//# sourceMappingURL=a%20b.map\r\n");
  }

  /** What holds the loop once the main script has run, and the text of the file that made it. */
  private List<String> holders(Path file, Policy policy) {
    List<String> seen = new ArrayList<>();
    NodeOptions options =
        Launch.options(new Invocation(List.of(), List.of(file.toString())), EventLoop.builder())
            .policy(policy)
            .stdio((fd, bytes) -> stderr.append(fd == 2 ? UTF_8.decode(bytes) : ""));
    options.onStart(
        node -> {
          NodeInspector inspector = new NodeInspector(node);
          WhyAlive tracker = WhyAlive.track(node.loop(), inspector);
          node.onClose(tracker::close);
          node.loop()
              .nextTick(
                  () ->
                      tracker.holders().stream()
                          .map(holder -> holder.createdAt().getLast())
                          .map(at -> at + " " + inspector.source(at.file()))
                          .forEach(line -> seen.add(line.replace(folder + "/", ""))));
        });
    assertThat(new NodeInstance(options).run()).isZero();
    return seen;
  }

  @ParameterizedTest
  @CsvSource({"v8", "graal"})
  void aTraceHasTheWrittenLinesAndTheirText(String engine) throws IOException {
    Traced traced =
        Traced.run(
            compiled(MAP), Profile.NODE24, Trace.as(TraceFormat.JSONL), Traced.installed(engine));

    String written = folder + "/src/应用 a.ts";
    assertThat(traced.events("schedule"))
        .map(event -> Traced.pick(event, "/at/file", "/at/line"))
        .containsSubsequence(written + " 11", written + " 21");
    assertThat(traced.events("source"))
        .map(event -> Traced.pick(event, "/file", "/text"))
        .contains(written + " as it was written");
  }

  @Test
  void aSearchExplainsByTheWrittenLines() throws IOException {
    var findings = Explored.search(compiled(MAP), Settings.of(Profile.NODE24), 20);

    assertThat(findings.outcomes().get(1).account().sentences())
        .singleElement()
        .asString()
        .contains("src/应用 a.ts:11", "src/应用 a.ts:21");
  }

  @Test
  void aMapMayBeInlineInSectionsAndHoldItsText() throws IOException {
    String map =
        """
        {"sections": [{"offset": {"line": 0, "column": 36}, "map": {
          "sourceRoot": "lib", "sources": ["b.ts"], "sourcesContent": ["held"], "mappings": "AAEA"}}]}
        """;
    String link =
        "data:application/json;base64," + Base64.getEncoder().encodeToString(map.getBytes(UTF_8));
    Path file = write("a.js", COMPILED + "/*# sourceMappingURL=" + link + " */");

    assertThat(holders(file, Policy.ALLOW_ALL)).contains("lib/b.ts:3 held");
  }

  @Test
  void aMapBringsInNoFileThatTheProgramMayNotRead() throws IOException {
    assertThat(holders(compiled(MAP), (permission, path) -> !path.endsWith(".ts")))
        .containsExactly("src/应用 a.ts:11 null", "src/应用 a.ts:21 null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"sources\": [], \"mappings\": \"A!\"} | \"mappings\" is not base64 VLQ",
        "{\"sources\": [], \"mappings\": \"AAg\"} | \"mappings\" is not base64 VLQ",
        "{\"mappings\": \"\"} | \"sources\" is missing",
        "{\"sources\": [ | Unexpected end-of-input"
      })
  void aDamagedMapIsNamedOnceAndPassedOver(String map, String cause) throws IOException {
    Path file = compiled(map);

    assertThat(holders(file, Policy.ALLOW_ALL)).hasSize(2).allMatch(at -> at.startsWith("a.js:1 "));
    assertThat(stderr.toString())
        .startsWith(
            "gyre: the source map a%20b.map of " + file + " is damaged, and is ignored: " + cause)
        .hasLineCount(1);
  }

  @Test
  void whatAPackageStartsDeepDownOrLaterIsPutDownToTheUsersLine() throws IOException {
    write(
        "node_modules/deep/index.js",
        """
        const down = (n) => (n ? [down(n - 1)] : setTimeout(() => {}, 1));
        exports.now = () => down(20);
        """);
    Path file = write("a.js", "\nrequire('deep').now();");

    assertThat(holders(file, Policy.ALLOW_ALL)).singleElement().asString().startsWith("a.js:2 ");
  }
}
