package dev.gyre.cli;

import static dev.gyre.cli.Traced.pick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.loop.Profile;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"v8", "graal"})
class NodeTraceTest {
  @Parameter String engine;
  @TempDir Path folder;

  private Traced trace(String name, String code, Trace.Builder settings) throws IOException {
    Path file = Files.writeString(folder.resolve(name), code);
    return Traced.run(file, Profile.NODE24, settings, Traced.installed(engine));
  }

  private Traced jsonl(String code) throws IOException {
    return trace("main.js", code, Trace.as(TraceFormat.JSONL).statements(true));
  }

  @Test
  void theFourTripsOfReadFileAreShownAtTheLineThatAskedForThem() throws IOException {
    String code = "\nrequire('fs').readFile(__filename, function onRead() {});";

    assertThat(trace("main.js", code, Trace.as(TraceFormat.TEXT)).trace().lines())
        .filteredOn(line -> line.contains(" io #"))
        .allMatch(line -> line.contains("from main.js:2 by #"))
        .map(line -> line.replaceAll(".* io #\\d+ (.*\\[\\w+).*", "$1"))
        .containsExactly("[open", "[fstat", "[read", "onRead [close");
  }

  @Test
  void gyresOwnCallbacksAreFoldedAndTheCauseSkipsThem() throws IOException {
    Traced run =
        jsonl(
            """
            require('stream').Readable.from(['x']).on('end', function onEnd() {}).resume();
            """);
    List<JsonNode> ends = run.events("end");
    int onEnd = ends.stream().map(end -> pick(end, "/function/name")).toList().indexOf("onEnd");
    JsonNode start = run.events("start").get(onEnd);

    assertThat(ends.subList(1, onEnd)).isNotEmpty().allMatch(end -> end.has("internal"));
    assertThat(start.at("/cause/callback").asInt()).isGreaterThan(1);
    assertThat(pick(start, "/origin/callback", "/at/line")).isEqualTo("1 1");
  }

  @Test
  void anAcceptedSocketIsPutDownToItsServer() throws IOException {
    Traced run =
        jsonl(
            """
            const net = require('net');
            const server = net.createServer(function onConnection(socket) {
              socket.on('data', function onData() { server.close(); });
            }).listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end('x').resume());
            """);
    List<String> functions =
        run.events("end").stream().map(end -> pick(end, "/function/name")).toList();

    assertThat(run.events("start").get(functions.indexOf("onData")).at("/origin/callback").asInt())
        .isEqualTo(functions.indexOf("onConnection") + 1);
  }

  @Test
  void whatTheProgramSchedulesIsShownEvenIfNoneOfItsCodeRunsThere() throws IOException {
    Traced run =
        jsonl(
            """
            new Promise((resolve) => setTimeout(resolve, 1));
            new Promise((resolve) => process.nextTick(resolve));
            new Promise((resolve) => resolve(Promise.resolve()));
            """);

    List<JsonNode> ends = run.events("end");

    assertThat(run.events("start"))
        .filteredOn(start -> !ends.get(start.get("callback").asInt() - 1).has("internal"))
        .map(start -> pick(start, "/queue", "/at/line"))
        .containsExactly("script -", "tick 2", "microtask 3", "microtask 3", "timer 1");
  }

  @Test
  void stepsFollowSynchronousCallsAndTheReturnFromAnAwait() throws IOException {
    Traced run =
        jsonl(
            """
            function inner() {
              return 1;
            }
            async function outer() {
              await inner();
              globalThis.done = true;
            }
            outer();
            """);
    List<String> stack = new ArrayList<>();
    List<String> stacks = new ArrayList<>();
    for (JsonNode step : run.events("step")) {
      stack.subList(step.get("keep").asInt(), stack.size()).clear();
      step.get("frames").forEach(frame -> stack.add(pick(frame, "/name", "/line")));
      stacks.add(String.join(" > ", stack));
    }

    assertThat(stacks)
        .containsSubsequence("- 8", "- 8 > outer 5", "- 8 > outer 5 > inner 2", "outer 6");
    assertThat(pick(run.events("schedule").get(0), "/at/name", "/at/line")).isEqualTo("outer 5");
  }

  @Test
  void aHotLoopIsShownOnlyInPartAndTheRestIsCounted() throws IOException {
    Traced run = jsonl("let sum = 0;\nfor (let i = 0; i < 5000; i++) {\nsum += i;\nsum--;\n}");

    assertThat(run.events("step")).hasSizeBetween(50, 80);
    assertThat(run.events("end").get(0).get("stepsLeftOut").asInt())
        .isGreaterThan(engine.equals("v8") ? 0 : 9900);
  }

  @Test
  void aHotStatementIsFollowedAgainInTheNextCallback() throws IOException {
    Traced run =
        jsonl(
            """
            const hot = require('vm').runInNewContext(`(function hot() {
              globalThis.ran = true;
            })`, {}, { filename: '/in-a-context.js' });
            for (let i = 0; i < 100; i++) hot();
            setImmediate(hot);
            """);

    assertThat(pick(run.events("step").getLast(), "/frames/0/file", "/frames/0/line"))
        .isEqualTo("/in-a-context.js 2");
    assertThat(run.events("end")).map(end -> pick(end, "/function/name")).contains("hot");
  }

  @Test
  void typeScriptIsSteppedThroughButNotItsPackages() throws IOException {
    assumeTrue(engine.equals("v8"));
    Path packages = Files.createDirectory(folder.resolve("node_modules"));
    Files.writeString(packages.resolve("call.js"), "let a;\nlet b;\nmodule.exports = (f) => f();");
    String code = "require('call')(function own(): void {\n  let n: number = 1;\n});";
    Traced run = trace("main.ts", code, Trace.as(TraceFormat.JSONL).statements(true));

    assertThat(run.events("step"))
        .map(step -> step.get("frames").findValuesAsText("line"))
        .containsExactly(List.of("1"), List.of("3", "2"));
  }

  @Test
  void aModuleWithAByteOrderMarkCarriageReturnsAndAChineseNameKeepsItsLines() throws IOException {
    String code = "\uFEFF// 注释\r\nawait 0;\r\nconsole.log('你好');\r\n";
    Traced run = trace("我的 程序.mjs", code, Trace.as(TraceFormat.JSONL));
    String file = folder.toRealPath().resolve("我的 程序.mjs").toString();

    assertThat(run.events("output"))
        .map(line -> pick(line, "/text", "/queue", "/at/file", "/at/line"))
        .containsExactly("你好 microtask " + file + " 3");
    assertThat(run.events("source")).map(source -> pick(source, "/file")).containsExactly(file);
  }

  @Test
  void anExitIsNotAnErrorButAThrowIs() throws IOException {
    Traced exits = jsonl("setImmediate(() => process.exit(3))");
    Traced fails = jsonl("setImmediate(() => { throw new TypeError('boom') })");

    assertThat(exits.events("end")).noneMatch(end -> end.has("error"));
    assertThat(pick(exits.events("finish").get(0), "/exitCode")).isEqualTo("3");
    assertThat(fails.events("end")).map(end -> pick(end, "/error")).contains("TypeError: boom");
  }
}
