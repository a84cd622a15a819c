package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workers and child processes inside a simulated run. */
class SimulatedThreadsTest {
  private static final Settings SETTINGS = Settings.of(Profile.NODE24);
  private static final String PRELUDE =
      """
      const fs = require('fs'), cp = require('child_process'), { once } = require('events'), \
      { Worker, isMainThread, parentPort, workerData } = require('worker_threads'), role = process.argv[2];
      """;

  @TempDir Path folder;

  private Path program(String code) throws IOException {
    return Files.writeString(folder.resolve("程序 a.js"), PRELUDE + code);
  }

  private ProgramEnding run(String code) throws IOException {
    return Explored.run(program(code), Schedule.usual(SETTINGS));
  }

  private void assertPrints(String code, String expected) throws IOException {
    ProgramEnding ending = run(code);
    assertThat(ending.stdout() + ending.stderr()).isEqualTo(expected);
    assertThat(ending.failed()).isFalse();
  }

  private Findings.Outcome<ProgramEnding> failureOf(String code) throws IOException {
    Path file = program(code);
    Findings<ProgramEnding> findings = Explored.search(file, SETTINGS, 100);
    assertThat(findings.outcomes().get(0).ending().failed()).isFalse();
    var failure =
        findings.outcomes().stream().filter(it -> it.ending().failed()).findFirst().orElseThrow();
    assertThat(Explored.run(file, failure.schedule()).identity())
        .isEqualTo(failure.ending().identity());
    return failure;
  }

  @Test
  void aWorkerSharesTheClockTheFilesAndMemory() throws IOException {
    assertPrints(
        """
        if (isMainThread) {
          const cells = new Int32Array(new SharedArrayBuffer(8)), start = Date.now();
          const worker = new Worker(__filename, { workerData: cells });
          console.log(Atomics.wait(cells, 0, 0, 5), Date.now() - start);
          console.log(Atomics.wait(cells, 0, 0), Date.now() - start, fs.readFileSync('note', 'utf8'));
          while (Atomics.load(cells, 1) === 0);
          worker.on('message', async (text) => console.log(text, await worker.terminate()));
        } else {
          setTimeout(() => {
            fs.writeFileSync('note', 'from the worker');
            const woken = [Atomics.notify(workerData, 1), Atomics.notify(workerData, 0)];
            setTimeout(() => {
              Atomics.store(workerData, 1, 1);
              parentPort.postMessage(woken.join());
              Atomics.wait(workerData, 0, 0);
            }, 1);
          }, 3600e3);
        }
        """,
        "timed-out 5\nok 3600010 from the worker\n0,1 1\n");
  }

  @Test
  void aForkedChildHasAChannelPipesSignalsAndTheNetwork() throws IOException {
    assertPrints(
        """
        if (role) {
          process.on('SIGUSR2', () => console.log('signal for', process.pid, 'from', process.ppid));
          process.stdin.on('data', (line) => process.send(`read ${line}`));
          require('http').createServer((_, reply) => reply.end('served')).listen(8080, () => process.send('up'));
        } else (async () => {
          const child = cp.fork(__filename, ['child'], { stdio: ['pipe', 'pipe', 'inherit', 'ipc'] });
          console.log((await once(child, 'message'))[0]);
          require('http').get('http://localhost:8080', (reply) => child.emit('reply', reply));
          console.log(`${await (await once(child, 'reply'))[0].toArray()}`);
          child.stdin.write('input');
          console.log((await once(child, 'message'))[0]);
          process.kill(child.pid, 'SIGUSR2');
          process.stdout.write((await once(child.stdout, 'data'))[0]);
          child.kill();
          console.log(await once(child, 'close'), child.kill());
        })();
        """,
        "up\nserved\nread input\nsignal for 1001 from 1000\n[ null, 'SIGTERM' ] false\n");
  }

  @Test
  void theBlockingAndShellFormsRunNodeInsideToo() throws IOException {
    assertPrints(
        """
        if (role) {
          console.log(role, fs.readFileSync(0, 'utf8').length);
          process.exitCode = 3;
        } else {
          const { status, stdout } = cp.spawnSync('node', [__filename, 'read'], { input: 'x'.repeat(3e6) });
          console.log(status, `${stdout}`.trim());
          console.log(cp.spawnSync('node', ['-e', 'setInterval(() => {}, 1e3)'], { timeout: 5e3 }).error.code);
          cp.execFileSync(process.execPath, ['-p', '"to a file"'], { stdio: [0, fs.openSync('log', 'w'), 2] });
          cp.exec(`node -p 'fs.readFileSync("log", "utf8")'`, (error, text) => console.log(error, text.trim()));
        }
        """,
        "3 read 3000000\nETIMEDOUT\nnull to a file\n");
  }

  @Test
  void childrenOutliveTheProgramForAWhile() throws IOException {
    assertPrints(
        """
        if (role === 'tidy') process.on('disconnect', () => setTimeout(console.log, 1e3, 'tidied up'));
        else if (role) setInterval(() => {}, 1e3);
        else {
          for (const name of ['tidy', 'daemon']) cp.fork(__filename, [name]);
          setTimeout(() => process.exit(), 100);
        }
        """,
        "tidied up\ngyre: a child process was still running 5 s after the program had ended, and is killed.\n");
  }

  @Test
  void aRefusalOrADeadlockInAnyThreadEndsTheRun() throws IOException {
    assertThatThrownBy(
            () ->
                run(
                    "isMainThread ? new Worker(__filename).on('error', () => {}) : cp.execSync('node a | node b')"))
        .isInstanceOf(Halt.class)
        .hasMessageContaining("cannot have a child process");
    assertThat(
            run("if (isMainThread) new Worker(__filename); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)")
                .stopReason())
        .contains("would wait for ever");
  }

  @Test
  void theSearchFindsAWorkerThatMissesItsDeadline() throws IOException {
    var failure =
        failureOf(
            """
            if (isMainThread) {
              const deadline = setTimeout(() => process.exit(1), 500);
              new Worker(__filename).on('message', () => clearTimeout(deadline));
            } else parentPort.postMessage('done');
            """);

    assertThat(failure.schedule().deviations()).hasSize(1);
  }

  @Test
  void theSearchFindsAnUpdateThatOneProcessLosesToAnother() throws IOException {
    var failure =
        failureOf(
            """
            if (role) {
              const count = Number(fs.readFileSync('count', 'utf8'));
              fs.writeFileSync('count', String(count + 1));
            } else {
              fs.writeFileSync('count', '0');
              for (const name of 'ab') cp.spawn('node', [__filename, name], { stdio: 'ignore' });
              process.on('exit', () => (process.exitCode = 2 - fs.readFileSync('count', 'utf8')));
            }
            """);

    assertThat(failure.account().sentences().toString())
        .contains("of count at line", "child process");
  }
}
