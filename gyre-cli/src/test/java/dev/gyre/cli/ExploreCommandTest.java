package dev.gyre.cli;

import static dev.gyre.cli.Commanded.gyre;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.NamedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExploreCommandTest {
  private static final String UNAWAITED_MKDIR =
      """
      const fs = require('fs');
      fs.promises.mkdir(`${__dirname}/out`);
      fs.promises.stat(__dirname).then(async () => {
        await fs.promises.writeFile(`${__dirname}/out/report`, '');
        console.log('saved');
      });
      """;

  @TempDir Path folder;

  private Commanded explore(String code, String... options) throws IOException {
    List<String> words = new ArrayList<>(List.of("explore", "--schedules", folder + "/saved"));
    words.addAll(List.of(options));
    words.add(Files.writeString(folder.resolve("我的 app.js"), code).toString());
    return gyre(words.toArray(String[]::new));
  }

  private Findings<ProgramEnding> search(String code) throws IOException {
    return Explored.search(
        Files.writeString(folder.resolve("main.js"), code), Settings.of(Profile.NODE24), 200);
  }

  @Test
  void aFailureIsExplainedAndItsSavedScheduleRepeatsIt() throws IOException {
    Commanded result = explore(UNAWAITED_MKDIR, "--max-runs", "12");

    assertThat(result.exitCode()).isOne();
    assertThat(result.out())
        .contains(
            "Outcome 1, the usual one: passes",
            "Outcome 2: FAILS with exit code 1",
            "When the `mkdir` of out at line 2 finished after the `open` of out/report at line 4\n",
            "Its output departs from the usual at line 1, where it ends.",
            "ENOENT",
            "app.js.2.schedule' '" + folder + "/我的 app.js'");
    NamedSchedule saved =
        (NamedSchedule)
            ScheduleText.read(Files.readString(folder.resolve("saved/我的 app.js.2.schedule")));
    assertThat(saved.moves()).hasSize(1);
    for (int i = 0; i < 10; i++) {
      assertThat(Explored.run(folder.resolve("我的 app.js"), saved).stderr()).contains("ENOENT");
    }
  }

  @Test
  void jsonListsEachOutcomeWithItsSchedule() throws IOException {
    Commanded result =
        explore(
            "setTimeout(() => console.log('t')); setImmediate(() => console.log('\"i\"'));",
            "--json");

    assertThat(result.exitCode()).isZero();
    assertThat(
            Traced.pick(
                result.json(),
                "/complete",
                "/outcomes/0/stdout",
                "/outcomes/1/stdout",
                "/outcomes/1/exit",
                "/outcomes/2/exit"))
        .isEqualTo("true \"i\"\nt\n t\n\"i\"\n 0 -");
    assertThat(Path.of(result.json().at("/outcomes/1/schedule").asText()))
        .content()
        .contains("stall");
  }

  @Test
  void runsThatLeaveDifferentFilesAreDifferentOutcomes() throws IOException {
    Files.writeString(folder.resolve("one"), "1");
    Files.writeString(folder.resolve("two"), "2");
    String code =
        """
        const fs = require('fs');
        fs.writeFileSync(`${__dirname}/always`, '');
        for (const name of ['one', 'two']) fs.copyFile(`${__dirname}/${name}`, `${__dirname}/last`, () => {});
        process.exit();
        """;

    assertThat(explore(code).out())
        .containsPattern("\\+ " + folder + "/last: mode \\d+, 1 byte, \"1\"")
        .containsPattern("\\+ " + folder + "/last: mode \\d+, 1 byte, \"2\"")
        .contains("2 outcomes in", "The search was complete")
        .doesNotContain("always");
    assertThat(
            Traced.pick(
                explore(code, "--json").json(),
                "/outcomes/0/files/1/path",
                "/outcomes/0/files/1/text",
                "/outcomes/1/files/1/text"))
        .isEqualTo(folder + "/last 2 1");
  }

  @Test
  void nodesFlagsReachTheProgramAsTheyWereGiven() throws IOException {
    Commanded result =
        explore(
            "console.log(process.execArgv.join())",
            "--json",
            "--no-warnings",
            "--allow-net=localhost",
            "--unhandled-rejections",
            "warn",
            "--permission",
            "--allow-fs-read=*");

    assertThat(result.json().at("/outcomes/0/stdout").asText())
        .isEqualTo(
            "--no-warnings,--allow-net=localhost,--unhandled-rejections=warn,--permission,--allow-fs-read=*\n");
  }

  @Test
  void aProgramThatNeverEndsIsCutOff() throws IOException {
    Commanded spinning = explore("while (true);", "--json", "--timeout", "200");
    assertThat(spinning.exitCode()).isEqualTo(2);
    assertThat(spinning.err()).contains("no verdict: the program was still running after 200 ms.");
    assertThat(Traced.pick(spinning.json(), "/complete", "/runs", "/outcomes/0/stopped"))
        .isEqualTo("false 1 Stopped: the program was still running after 200 ms.");

    assertThat(search("require('net').createServer().listen(0)").outcomes())
        .singleElement()
        .satisfies(outcome -> assertThat(outcome.ending().stopReason()).contains("wait for ever"));
  }

  @Test
  void aServerOutsideTheRunIsNoFailureButConnectingBeforeListeningIs() throws IOException {
    String connect = "require('net').connect(5432, '127.0.0.1').end();";
    String listen = "const s = require('net').createServer(() => s.close()).listen(5432);";

    Commanded outside = explore(connect, "--max-runs", "4");
    Commanded early =
        explore(connect + "setTimeout(() => {" + listen + "}, 5);", "--max-runs", "8");

    assertThat(outside.exitCode()).isEqualTo(2);
    assertThat(outside.err()).contains("no verdict: it connects to port 5432");
    assertThat(early.exitCode()).isOne();
  }

  @Test
  void aDelayDoesNotTripTheRunnersTimeOut() throws IOException {
    Commanded result =
        explore(
            "require('node:test')('quick', { timeout: 50 }, () => require('fs').promises.stat('/'));",
            "--max-runs",
            "12");

    assertThat(result.exitCode()).isZero();
  }

  @Test
  void aNodeTestFileHasOneOutcomeForEachVerdict() throws IOException {
    Findings<ProgramEnding> findings =
        search(
            """
            const { setTimeout } = require('timers/promises');
            require('node:test')('the disk is quick', async () => {
              const first = await Promise.race([require('fs').promises.stat('/').then(() => 'disk'), setTimeout(50)]);
              require('assert').equal(first, 'disk');
            });
            """);

    assertThat(findings.outcomes())
        .map(outcome -> outcome.ending().exitCode())
        .containsExactly(0, 1);
  }

  @Test
  void whatCannotBeRunExitsWith2AndSaysWhy() throws IOException {
    Path damaged =
        Files.writeString(folder.resolve("a.schedule"), "gyre-schedule 1\nprofile node24\n");
    Map.of(
            gyre("explore", folder + "/none.js"),
            "there is no file",
            gyre("explore"),
            "needs a FILE",
            explore("", "--shard", "3/2"),
            "--shard must be I/N",
            explore("", "--max-tick-depth", "0"),
            "--max-tick-depth must be 1 or more",
            explore("", "--max-runs", "0"),
            "--max-runs must be 1 or more",
            explore("require('child_process').exec('true')"),
            "cannot have a child process",
            gyre("run", "--replay", damaged.toString(), "a.js"),
            "a.schedule, line 2: the schedule is cut short")
        .forEach(
            (result, message) -> {
              assertThat(result.err()).startsWith("gyre: ").contains(message);
              assertThat(result.exitCode()).isEqualTo(2);
            });
  }

  @Test
  void completionKnowsTheCommandsAndTheirOptions() {
    assertThat(gyre("completion").out()).contains("complete -F _complete_gyre", "--max-runs");
  }
}
