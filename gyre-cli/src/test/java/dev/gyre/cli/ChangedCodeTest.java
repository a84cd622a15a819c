package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.NamedSchedule;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A schedule of version 2, replayed in another folder on code that has been edited. */
class ChangedCodeTest {
  private static final String RACY =
      """
      const fs = require('fs').promises;
      async function prepare() {
        await fs.mkdir(`${__dirname}/out`);
      }
      async function save() {
        await fs.stat(__filename);
        await fs.writeFile(`${__dirname}/out/report`, '');
      }
      const prepared = prepare();
      save();
      """;

  private static String saved;

  @TempDir Path folder;

  @BeforeAll
  static void findTheRace(@TempDir Path elsewhere) throws IOException {
    Path file = Files.writeString(elsewhere.resolve("racy.js"), RACY);
    var failure = Explored.search(file, Settings.of(Profile.NODE24), 20).outcomes().get(1);
    saved = ScheduleText.write(failure.account().saved(), List.of());
  }

  /** Gyre's own last word, as {@code gyre run --replay} has it. */
  private String replay(String code, String engine) throws IOException {
    Path file = Files.writeString(folder.resolve("edited.js"), code);
    StringBuilder errors = new StringBuilder();
    NodeOptions options =
        Launch.options(new Invocation(List.of(), List.of(file.toString())), EventLoop.builder())
            .stdio((fd, bytes) -> errors.append(UTF_8.decode(bytes)));
    SimulatedProgram.replay(
        engine.isEmpty() ? options : options.engine(engine), ScheduleText.read(saved));
    try {
      int exitCode = new NodeInstance(options).run();
      return exitCode + " " + errors.toString().lines().toList().getLast();
    } catch (CompletionException e) {
      Halt halt = (Halt) e.getCause();
      return SimulatedProgram.exitCodeOf(halt) + " " + errors + halt.getMessage();
    }
  }

  private String replay(String code) throws IOException {
    return replay(code, "");
  }

  @Test
  void itNamesEventsAndNoStepOrFolder() {
    assertThat(saved)
        .containsPattern(
            """
            outcome fails
            hold mkdir of="out" in="prepare" nth=1 answer=\\d
              rival open of="report" in="save" nth=1
            end
            """);
  }

  @Test
  void itStillFailsAfterOtherEditsAndOnTheOtherEngine() throws IOException {
    String edited =
        "// A new line\n"
            + RACY.replace("const prepared", "fs.mkdir(`${__dirname}/logs`);\nconst prepared")
                .replace(
                    "await fs.stat(__filename);", "await new Promise((go) => setTimeout(go, 50));");

    assertThat(replay(edited)).isEqualTo("1 gyre: that order still fails.");
    assertThat(replay(RACY, "graal")).isEqualTo("1 gyre: that order still fails.");
  }

  @Test
  void aFixThatCopesWithTheOrderPasses() throws IOException {
    assertThat(replay(RACY.replace("report`, '')", "report`, '').catch(() => prepared)")))
        .isEqualTo("0 gyre: that order now passes.");
  }

  @Test
  void aFixThatRulesTheOrderOutIsNamed() throws IOException {
    assertThat(
            replay(
                RACY.replace("await fs.stat(__filename)", "await prepared")
                    .replace("save();", "setImmediate(save);")))
        .isEqualTo(
            "2 that order can no longer happen, because the `open` of report in `save` now starts only after the `mkdir` of out in `prepare` has ended.");
  }

  @Test
  void anEventThatIsGoneIsNeverTakenForAPass() throws IOException {
    String renamed = RACY.replace("prepare(", "setUp(");

    assertThat(replay(renamed))
        .isEqualTo(
            "2 that order can no longer happen, because the `mkdir` of out in `prepare` no longer happens (the nearest is the `mkdir` of out in `setUp`).");
    assertThat(replay(renamed + "process.exitCode = 3;"))
        .startsWith("3 gyre: it still fails, though in another order");
    assertThat(
            replay(
                RACY.replace(
                    "save();", "save().catch(() => require('net').createServer().listen());")))
        .startsWith("124 gyre: that order still fails.");
  }

  @Test
  void everyKindOfDeviationRepeatsItsOutcomeByName() throws IOException {
    List<String> programs =
        List.of(
            "for (const n of [1, 2]) require('fs').mkdir(`${__dirname}/d`, (e) => console.log(n, e?.code));",
            "for (const n of [1, 2]) require('fs').stat('/', () => { console.log(n); setImmediate(console.log, -n); });",
            "for (const ms of [5, 9]) setTimeout(() => { console.log(ms); setImmediate(console.log, -ms); }, ms);",
            """
            const net = require('net');
            const server = net.createServer((socket) => server.close(() => {}) && socket.end('abc')).listen(1234);
            net.connect(1234, '127.0.0.1').on('data', (data) => console.log(`${data}`)).on('error', () => {});
            """);
    Set<Question> met = EnumSet.noneOf(Question.class);
    for (String code : programs) {
      Path file = Files.writeString(folder.resolve("main.js"), code);
      for (Outcome<ProgramEnding> outcome :
          Explored.search(file, new Settings(Profile.NODE24, 0, 1000, code.contains("mkdir")), 25)
              .outcomes()) {
        SavedSchedule named =
            ScheduleText.read(ScheduleText.write(outcome.account().saved(), List.of()));
        ((NamedSchedule) named).moves().forEach(move -> met.add(move.question()));
        assertThat(Explored.run(file, named).stdout()).isEqualTo(outcome.ending().stdout());
      }
    }

    assertThat(met).containsExactly(Question.values());
  }
}
