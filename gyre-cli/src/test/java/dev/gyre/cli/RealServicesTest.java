package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.cli.simulation.ScheduleFile;
import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Stdio;
import dev.gyre.sim.internal.services.RealServices;
import dev.gyre.sim.internal.services.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealServicesTest {
  private static final String CLIENT =
      """
      const assert = require('assert');
      const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      function client(...address) {
        const socket = require('net').connect(...address), waiting = [];
        let text = '';
        socket.on('data', (bytes) => {
          const lines = (text + bytes).split('\\n');
          text = lines.pop();
          lines.forEach((line) => waiting.shift()(line));
        });
        const ask = (line) => new Promise((resolve) => { waiting.push(resolve); socket.write(`${line}\\n`); });
        return Object.assign(ask, { end: (last) => socket.end(last) });
      }
      """;
  private static final String LOST_UPDATE =
      """
      const [a, b] = [client(PORT, '127.0.0.1'), client(PORT, '127.0.0.1')];
      const add = async (ask, amount) => ask(`set ${Number(await ask('get')) + amount}`);
      const nonce = require('crypto').randomUUID();
      console.log(nonce, await a(`login ${nonce}`));
      await a('set 0');
      await Promise.all([add(a, 10), sleep(1).then(() => add(b, 5))]);
      const total = await a('get');
      a.end(); b.end();
      assert.strictEqual(total, '15');
      """;

  private record Result(int exitCode, String text) {}

  @TempDir Path folder;
  private final AtomicInteger balance = new AtomicInteger();
  private final Set<String> logins = ConcurrentHashMap.newKeySet();

  private String bank(String line) {
    if (line.startsWith("set ")) {
      balance.set(Integer.parseInt(line.substring(4)));
    } else if (line.equals("add")) {
      balance.incrementAndGet();
    } else if (line.startsWith("login ")) {
      logins.add(line);
    }
    return balance.toString();
  }

  private Path write(String code, int port) throws IOException {
    String body = code.replace("PORT", Integer.toString(port));
    return Files.writeString(folder.resolve("main.js"), CLIENT + "(async () => {" + body + "})();");
  }

  private Result explore(Path program, String... options) {
    List<String> words = new ArrayList<>(List.of("explore", "--schedules=" + folder + "/saved"));
    words.addAll(List.of(options));
    words.add(program.toString());
    StringWriter text = new StringWriter();
    int exitCode = GyreCommand.execute(words, new PrintWriter(text), new PrintWriter(text));
    return new Result(exitCode, text.toString());
  }

  private Result replay(Path program, int outcome) {
    Path schedule = folder.resolve("saved/main.js." + outcome + ".schedule");
    StringBuilder text = new StringBuilder();
    NodeOptions options =
        Launch.options(new Invocation(List.of(), List.of(program.toString())), EventLoop.builder())
            .stdio(
                new Stdio() {
                  @Override
                  public void write(int fd, ByteBuffer bytes) {
                    text.append(UTF_8.decode(bytes));
                  }
                });
    try (Session session = RealServices.none().openForReplay(schedule)) {
      SimulatedProgram.replay(options, ScheduleFile.read(schedule)).reach(session);
      int exitCode = new BoundedRun(Traced.PATIENCE, 4096).run(options).exitCode();
      return new Result(exitCode, text.toString());
    } catch (CompletionException halted) {
      return new Result(2, halted.getCause().getMessage());
    }
  }

  private static String real(LineServer server) {
    return "--real-host=localhost:" + server.port();
  }

  @Test
  void aLostUpdateIsFoundAndReplaysWithoutItsService() throws IOException {
    int port;
    try (LineServer server = new LineServer(this::bank)) {
      port = server.port();
      Result found = explore(write(LOST_UPDATE, port), real(server), "--max-runs=12");

      assertThat(found.exitCode()).as(found.text()).isOne();
      assertThat(found.text()).contains("request at line", "!== '15'", "2 outcomes in");
      assertThat(server.mostAtOnce).as("runs do not overlap").hasValue(2);
      assertThat(logins).as("no run repeats another's nonce").hasSizeGreaterThan(12);
    }
    assertThat(replay(write(LOST_UPDATE, port), 2).text()).contains("!== '15'", "still fails");

    Result changed = replay(write(LOST_UPDATE.replace("set 0", "set secret"), port), 2);
    assertThat(changed.exitCode()).isEqualTo(2);
    assertThat(changed.text())
        .contains("now sends something else", "byte 5", "--real-host localhost:" + port)
        .doesNotContain("secret");
  }

  @Test
  void aFailureThatDoesNotRepeatIsNoAlarm() throws IOException {
    String code = "const a = client(PORT); const n = await a('add'); a.end(); assert(n != 3);";
    try (LineServer server = new LineServer(this::bank)) {
      Result result = explore(write(code, server.port()), real(server), "--max-runs=3");

      assertThat(result.exitCode()).as(result.text()).isZero();
      assertThat(result.text()).contains("not again in the same order");
    }
  }

  @Test
  void aTestWithARealServiceIsNeverSaidToPassInEveryOrder() throws IOException {
    String code =
        "require('node:test')('greets', () => require('child_process').execFileSync('true', { stdio: 'ignore' }));";

    Result result =
        explore(
            Files.writeString(folder.resolve("a.test.js"), code), "--real-command=true", "--test");

    assertThat(result.text()).contains("greets", "passes in the orders tried", "real services");
  }

  @Test
  void aListenerThatIsNotNamedIsRefusedAndLeftAlone() throws IOException {
    try (LineServer server = new LineServer(this::bank)) {
      Result result = explore(write(LOST_UPDATE, server.port()));

      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.text()).contains("without --real-host 127.0.0.1:" + server.port());
      assertThat(server.accepted).hasValue(0);
    }
  }

  @Test
  void stateThatOutlivesARunIsNoRace() throws IOException {
    String code = "const a = client(PORT); const n = await a('add'); a.end(); assert(n % 2 === 1);";
    try (LineServer server = new LineServer(this::bank)) {
      Result result = explore(write(code, server.port()), real(server), "--max-runs=4");

      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.text()).contains("keeps state from run to run");
    }
  }

  @Test
  void aSlowServiceTripsNoTimeOutAndASilentOneIsNoVerdict() throws IOException {
    String code =
        """
        const a = client(PORT), timer = setTimeout(() => process.exit(1), 1);
        console.log(await a('get'), performance.now() < 1);
        clearTimeout(timer); a.end();
        """;
    LineServer.Answers slowly =
        line -> {
          Thread.sleep(400); // Longer than a wait for what is not owed.
          return "late";
        };
    try (LineServer slow = new LineServer(slowly);
        LineServer silent = new LineServer(line -> null)) {
      assertThat(explore(write(code, slow.port()), real(slow), "--max-runs=1").text())
          .contains("| late true");

      Result result = explore(write(code, silent.port()), real(silent), "--real-wait=300");
      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.text()).contains("did not answer within 300 ms");
    }
  }

  @Test
  void oneRequestMayWaitForAnotherOnAUnixSocket() throws IOException {
    CountDownLatch unlocked = new CountDownLatch(1);
    Path socket = folder.resolve("我的 db");
    LineServer.Answers lock =
        line -> {
          logins.add(line);
          if (line.equals("lock")) {
            unlocked.await();
          }
          unlocked.countDown();
          return line.equals("bye") ? null : line + "ed";
        };
    String code =
        """
        const [a, b] = [0, 1].map(() => client(`${__dirname}/我的 db`));
        console.log((await Promise.all([a('lock'), b('unlock')])).join());
        a.end('bye\\n');
        process.exit();
        """;
    try (LineServer server = new LineServer(UnixDomainSocketAddress.of(socket), lock)) {
      assertThat(explore(write(code, 0), "--real-host=" + socket, "--max-runs=1").text())
          .contains("| locked,unlocked");
      assertThat(logins).as("what was written just before the exit").contains("bye");

      server.accepted.set(0);
      assertThat(explore(write(code, 0)).text()).contains("without --real-host " + socket);
      assertThat(server.accepted).hasValue(0);
    }
  }

  @Test
  void commandsRunInEveryFormAndReplayWhenTheyAreGone() throws IOException {
    Path tool = Files.writeString(folder.resolve("shout"), "#!/bin/sh\ntr a-z A-Z; exit $1\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    Path program =
        write(
            """
            const { exec, execSync, spawn, spawnSync } = require('child_process'), { once } = require('events');
            const env = { PATH: `${__dirname}:${process.env.PATH}` };
            console.log(`${execSync('shout 0', { env, input: 'one' })}`, spawnSync('shout', ['3'], { env }).status);
            console.log(await new Promise((resolve) => exec('shout 0', { env }, (_, out) => resolve(out)).stdin.end('two')));
            execSync('echo three', { stdio: 'inherit' });
            const cat = spawn('cat');
            cat.stdin.write('four');
            console.log(`${await once(cat.stdout, 'data')}`, cat.kill(), (await once(cat, 'close'))[1]);
            """,
            0);
    String printed = "ONE 3\nTWO\nthree\nfour true SIGTERM\n";

    Result result =
        explore(
            program,
            "--real-command=shout",
            "--real-command=echo",
            "--real-command=cat",
            "--max-runs=1");
    assertThat(result.text()).contains(printed.lines().map("| "::concat).toList());
    Files.delete(tool);
    assertThat(replay(program, 1)).isEqualTo(new Result(0, printed));
  }

  @Test
  void aCommandsExitMayComeBeforeItsOutput() throws IOException {
    String code =
        """
        let text = '';
        const child = require('child_process').spawn('echo', ['hi'], { stdio: ['ignore', 'pipe', 'ignore'] });
        child.stdout.on('data', (bytes) => (text += bytes));
        child.on('exit', () => assert.strictEqual(text, 'hi\\n'));
        """;

    Result result = explore(write(code, 0), "--real-command=echo", "--max-runs=4");

    assertThat(result.exitCode()).as(result.text()).isOne();
    assertThat(result.text()).contains("the usual one: passes", "after the exit of the command");
  }

  @Test
  void aCommandAndTheRunNeverSeeDifferentDisks() throws IOException {
    String start =
        "const fs = require('fs'), { execFileSync } = require('child_process'), file = `${__dirname}/made`;";
    String touch = "execFileSync('touch', [file]);";

    assertThat(explore(write(start + touch, 0)).text()).contains("without --real-command touch");
    assertThat(
            explore(write(start + "fs.writeFileSync(file, '');" + touch, 0), "--real-command=touch")
                .text())
        .contains("after a change to " + folder + "/made");
    assertThat(folder.resolve("made")).doesNotExist();
    assertThat(
            explore(write(start + "fs.existsSync(file);" + touch, 0), "--real-command=touch")
                .text())
        .contains("a real command that changes " + folder + "/made");
  }
}
