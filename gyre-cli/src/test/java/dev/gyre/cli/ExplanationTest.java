package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.program.sources.Outline;
import dev.gyre.cli.report.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplanationTest {
  @TempDir Path folder;

  private String explore(String code, int runs) throws IOException {
    Path file = Files.writeString(folder.resolve("app.js"), code);
    return Commanded.gyre("explore", "--max-runs=" + runs, "--schedules=" + folder, file.toString())
        .out()
        .replace(folder + "/", "")
        .replaceAll(" +", " ");
  }

  @Test
  void twoEventsFromOneLineOfAPackageAreToldApartByTheUsersLines() throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("node_modules/make")).resolve("index.js"),
        """
        const fs = require('fs');
        module.exports = function make(path, done) {
          fs.access(path, (missing) => {
            if (missing) fs.mkdir(path, done);
            else done();
          });
        };
        """);

    String report =
        explore(
            """
            const make = require('util').promisify(require('make'));
            async function prepare() {
              await null;
              await make(`${__dirname}/out`);
            }
            prepare();
            setTimeout(prepare, 20);
            """,
            12);

    assertThat(report)
        .contains(
            "When the `mkdir` of out at make/index.js:4 via line 6 finished after the `access` of out at make/index.js:3 via line 7\n")
        .containsSubsequence(
            "A: the `mkdir` of out, that is ",
            "at node_modules/make/index.js:4 (make) if (missing) fs.mkdir(path, done);\n",
            "after node_modules/make/index.js:3 (make)",
            "from app.js:4 (prepare) await make(",
            "from app.js:6 prepare();\n",
            "B: the `access` of out, that is ",
            "after app.js:7 setTimeout(prepare, 20);\n",
            "The usual order │ The failing order\n",
            "A 0 ms: mkdir of out at make/index.js:4 │ b 20 ms: 20 ms timer at line 7\n",
            "│ B 20 ms: access of out at make/index.js:3 → ENOENT\n",
            "mkdir of out at make/index.js:4 → EEXIST\n");
  }

  @Test
  void ofAllThatGoesAheadTheDecisiveEventIsNamedAndOneCauseIsToldOnce() throws IOException {
    String report =
        explore(
            """
            let isReady = false;
            require('fs').stat(__filename, () => { isReady = true; console.log('ready'); });
            setTimeout(() => console.log('innocent'), 10);
            setTimeout(() => { if (!isReady) process.exitCode = 1; }, 20);
            setTimeout(() => console.log('innocent too'), 30);
            process.on('exit', (code) => code && console.error('why\\n'.repeat(40) + 'x'.repeat(300)));
            """,
            60);

    assertThat(report)
        .containsOnlyOnce("A: the `stat`")
        .contains("at line 2 finished after the 20 ms timer at line 4\n")
        .contains("for the same cause as outcome", "failing for 1 cause.")
        .contains(" ! why\n".repeat(40) + " ! " + "x".repeat(300) + "\n");
  }

  @Test
  void ofAChainOfLateRequestsTheLastThatIsEnoughIsNamed() throws IOException {
    String report =
        explore(
            """
            const fs = require('fs').promises;
            const deadline = setTimeout(() => process.exit(1), 50);
            (async () => {
              await fs.stat(__filename);
              await fs.access(__filename);
              await fs.lstat(__filename);
              clearTimeout(deadline);
              await fs.readdir(__dirname);
            })();
            """,
            4);

    assertThat(report)
        .contains(
            "When the `lstat` of app.js at line 6 finished after the 50 ms timer at line 2\n");
  }

  @Test
  void workThatAStreamAsksForGoesByItsModule() throws IOException {
    String code =
        """
        const deadline = setTimeout(() => process.exit(1), 50);
        const zip = require('zlib').createGzip().resume().on('end', () => clearTimeout(deadline));
        require('stream').Readable.from(['text']).pipe(zip);
        """;

    assertThat(explore(code, 8))
        .contains("When the `zlib` at line 3 finished after the 50 ms timer at line 1\n");
  }

  @Test
  void aLateLoopIsToldByWhatItsTimerWentAheadOf() throws IOException {
    String report =
        explore(
            """
            const deadline = setTimeout(() => process.exit(1), 50);
            setTimeout(() => setImmediate(clearTimeout, deadline), 10);
            """,
            30);

    assertThat(report)
        .containsPattern(
            "the loop was \\d+ ms late, so the 50 ms timer at line 1 came before the immediate at line 2\n");
  }

  @Test
  void aTimestampSplitsNoOutcomeButAnyOtherNumberDoes() throws IOException {
    String stamped =
        """
        const start = Date.now();
        require('fs').stat(__filename, () => {
          console.log(new Date(), new Date().toUTCString(), Date.now(), ELAPSED);
          require('fs').writeFileSync(`${__dirname}/${Date.now()}.log`, new Date().toISOString());
        });
        """;

    assertThat(explore(stamped.replace("ELAPSED", "0"), 10)).contains("\n1 outcome in 10 runs");
    assertThat(explore(stamped.replace("ELAPSED", "Date.now() - start"), 10)).contains("Outcome 2");
  }

  @Test
  void aShellTakesEachWordOfACommandAsItIs() throws Exception {
    List<String> words = List.of("我的 app.js", "$(echo no)", "it's", "", "a\nb\u001B", "~", "*");
    String replay = Commands.of("a;b", words).replay();
    Process shell = new ProcessBuilder("bash").start();
    try (var input = shell.outputWriter(UTF_8)) {
      input.write("gyre() { printf '%s|' \"$@\"; }\n" + replay);
    }

    assertThat(replay).hasLineCount(1);
    assertThat(shell.getInputStream())
        .hasContent("run|--replay|a;b|" + String.join("|", words) + "|");
  }

  @Test
  void aLineBelongsToTheNamedFunctionOrTestAroundIt() {
    List<String> lines =
        """
        const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
        class Store {
          async save(key: string): Promise<void> {
            if (key) {
        // A comment says nothing.
              fs.stat(key, () => {
                write();
        exports.load = async function (
          key,
        ) {
          read();
        it('saves "it"', async () => {
          await save();
        start();
        """
            .lines()
            .toList();

    assertThat(IntStream.of(1, 7, 11, 13, 14).mapToObj(line -> Outline.functionAt(lines, line)))
        .containsExactly("sleep", "save", "load", "saves \"it\"", "");
  }
}
