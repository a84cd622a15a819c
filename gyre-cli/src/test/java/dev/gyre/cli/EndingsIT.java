package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** How a program ends when its output fails or a signal comes. All but one end as in Node 24. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Execution(ExecutionMode.CONCURRENT)
class EndingsIT {
  private static final Path LAUNCHER =
      Path.of(System.getProperty("archive")).resolveSibling("gyre/bin/gyre");

  @TempDir Path folder;

  private record Run(String stdout, String stderr, int exit) {}

  /** Runs a program, followed on the command line by {@code plumbing}. */
  private Run run(String program, String plumbing) throws Exception {
    Files.writeString(folder.resolve("main.js"), program);
    Path stderr = folder.resolve("stderr");
    String command = "set -o pipefail; \"$0\" main.js " + plumbing;
    var builder = new ProcessBuilder("bash", "-c", command, LAUNCHER.toString());
    Process process = builder.directory(folder.toFile()).redirectError(stderr.toFile()).start();
    process.getOutputStream().close();
    String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
    int exit = process.waitFor();
    return new Run(stdout, Files.readString(stderr), exit);
  }

  @Test
  void aProgramThatLogsForEverEndsWhenItsReaderHasGone() throws Exception {
    Run run = run("setInterval(() => console.log('line'), 1);", "| head -1");

    assertThat(run.stdout).isEqualTo("line\n");
    assertThat(run.stderr).contains("Error: write EPIPE");
    assertThat(run.exit).isEqualTo(1);
  }

  @Test
  void consoleForgivesAFullOutputOnceOnly() throws Exception {
    Run run =
        run(
            """
            console.log('first');
            setImmediate(() => {
              console.error('still running');
              console.log('second');
            });
            """,
            "> /dev/full");

    assertThat(run.stderr)
        .startsWith("still running\n")
        .contains("Error: ENOSPC: no space left on device, write");
    assertThat(run.exit).isEqualTo(1);
  }

  @Test
  void closedStandardStreamsLeadNowhere() throws Exception {
    Run run =
        run(
            """
            process.stdout.write('lost');
            console.error(JSON.stringify(require('fs').readFileSync(0, 'utf8').slice(0, 10)));
            """,
            "<&- >&-");

    assertThat(run).isEqualTo(new Run("", "\"\"\n", 0));
  }

  @Test
  void aFullDiskFailsEachFormOfWriting() throws Exception {
    Run run =
        run(
            """
            const fs = require('fs');
            try {
              fs.writeFileSync('/dev/full', 'text');
            } catch (error) {
              console.log(error.message);
            }
            fs.promises.appendFile('/dev/full', 'text').catch((error) => {
              console.log(error.message);
              fs.createWriteStream('/dev/full').end('text');
            });
            """,
            "");

    String message = "ENOSPC: no space left on device, write";
    assertThat(run.stdout.lines()).containsExactly(message, message);
    assertThat(run.stderr).contains(message);
    assertThat(run.exit).isEqualTo(1);
  }

  /** Here Node can lose whatever did not fit in the pipe. */
  @Test
  void nothingWrittenBeforeExitIsLost() throws Exception {
    Run run =
        run(
            """
            process.stdout.write('x'.repeat(3_000_000));
            console.log('end');
            process.exit(3);
            """,
            "| wc -c");

    assertThat(run).isEqualTo(new Run("3000004\n", "", 3));
  }

  /** Node leaves the terminal raw after both of these. */
  @Test
  void aRawTerminalIsPutBackAfterAnyEndingSignal() throws Exception {
    Run run =
        run(
            """
            const { execSync, spawnSync } = require('child_process');
            const signal = process.argv[2];
            if (signal) {
              process.on(signal, () => {});
              process.stdin.setRawMode(true);
              process.removeAllListeners(signal);
              execSync(`kill -s ${signal.slice(3)} ${process.pid}`);
              setInterval(() => {}, 1000);
            } else {
              for (const name of ['SIGQUIT', 'SIGUSR2']) {
                const line = `ulimit -c 0; mode=$(stty -g); "$GYRE" main.js ${name}
                  echo "exit $? $([ "$(stty -g)" = "$mode" ] && echo restored)"`;
                const env = { ...process.env, SHELL: '/bin/sh', GYRE: process.execPath };
                const { stdout } = spawnSync('script', ['-qc', line, '/dev/null'], { env });
                console.log(/exit [0-9]+ [a-z]*/.exec(stdout)[0]);
              }
            }
            """,
            "");
    assertThat(run).isEqualTo(new Run("exit 131 restored\nexit 140 restored\n", "", 0));
  }

  /** The parent is a program, since a shell cannot tell a signal from a code above 128. */
  @Test
  void signalsKillWithNoExitEventUnlessTheyAreHeard() throws Exception {
    Run run =
        run(
            """
            const { spawn } = require('child_process');
            const { once } = require('events');

            function child(heard) {
              const timer = setInterval(() => {}, 1000);
              if (heard) process.on(heard, () => clearInterval(timer));
              process.on('exit', (code) => console.error('exit', code));
              console.log('ready');
            }

            async function send(signal, heard = '') {
              const stdio = ['ignore', 'pipe', 'inherit'];
              const target = spawn(process.execPath, [__filename, heard], { stdio });
              await once(target.stdout, 'data');
              target.kill(signal);
              console.log((await once(target, 'close')).map(String).join(' '));
            }

            if (process.argv.length > 2) child(process.argv[2]);
            else send('SIGINT').then(() => send('SIGTERM')).then(() => send('SIGINT', 'SIGINT'));
            """,
            "");

    assertThat(run).isEqualTo(new Run("null SIGINT\nnull SIGTERM\n0 null\n", "exit 0\n", 0));
  }
}
