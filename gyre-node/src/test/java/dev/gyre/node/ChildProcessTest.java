package dev.gyre.node;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.Programs.Outcome;
import dev.gyre.node.runtime.Policy.Permission;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What child processes and workers do that a recording from Node cannot show. */
class ChildProcessTest {
  @Test
  void everyWayToStartSomethingAsksThePolicy() {
    Outcome outcome =
        Programs.run(
            """
            const children = require('child_process');
            const ways = ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork'];
            const { Worker } = require('worker_threads');
            for (const start of [...ways.map((name) => children[name]), (code) => new Worker(code, { eval: true })]) {
              try { start('true'); } catch (error) { console.log(error.code); }
            }
            """,
            options -> options.policy((permission, resource) -> false));

    assertThat(outcome).isEqualTo(new Outcome("ERR_ACCESS_DENIED\n".repeat(8), "", 0));
  }

  @Test
  void aProgramThatDoesNotOwnTheProcessLeavesNoChildRunning() throws Exception {
    Outcome outcome =
        Programs.run(
            "console.log(`${require('child_process').spawn('sleep', ['600']).pid}`); process.exit()",
            options -> options.policy((permission, resource) -> permission != Permission.PROCESS));

    Optional<ProcessHandle> child = ProcessHandle.of(Long.parseLong(outcome.stdout().strip()));
    if (child.isPresent()) {
      assertThat(child.get().onExit().get(60, SECONDS).isAlive()).isFalse();
    }
  }

  @Test
  void aChildInheritsThePermissionFlags() {
    String code =
        "process.stdout.write(require('child_process').execSync('printenv NODE_OPTIONS'))";
    List<String> flags =
        List.of("--permission", "--allow-child-process", "--allow-fs-read=/a b", "-e", code);

    Outcome outcome = Programs.run("", options -> options.flags(flags).environment(Map.of()));

    assertThat(outcome.stdout())
        .isEqualTo("--permission --allow-child-process \"--allow-fs-read=/a b\"\n");
  }

  @Test
  void aSocketSentToRealNodeStillCountsForItsServer() {
    ExternalPrograms.assumeOnPath("node");
    Path lender = Path.of("src/test/interop/lender.js").toAbsolutePath();

    Outcome outcome =
        Programs.run(lender, options -> options.arguments(List.of(lender.toString(), "node")));

    assertThat(outcome)
        .isEqualTo(new Outcome("connections 1\nclose waited true\ngoodbye\n", "", 0));
  }
}
