package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VirtualTimeTest {
  @TempDir Path folder;

  private ProgramEnding run(long seed, String code) throws IOException {
    Path file = Files.writeString(folder.resolve("main.js"), code);
    return Explored.run(file, Schedule.usual(new Settings(Profile.NODE24, seed, 1000, false)));
  }

  @Test
  void everyClockFollowsADayOfTimers() throws IOException {
    String code =
        """
        const [date, now, hr] = [Date.now(), performance.now(), process.hrtime.bigint()];
        setTimeout(() => console.log(new Date() - date, performance.now() - now, process.hrtime.bigint() - hr), 864e5);
        """;

    assertThat(run(0, code).stdout()).isEqualTo("86400000 86400000 86400000000000n\n");
  }

  @Test
  void eachNetworkTimeOutComesAtItsStatedSecond() throws IOException {
    String code =
        """
        const http = require('http'), net = require('net'), tls = require('tls'), { once } = require('events');
        const listen = async (server) => (await once(server.listen(0, '127.0.0.1'), 'listening'), server.unref().address().port);
        async function timed(name, outcome) {
          const start = Date.now();
          console.log(name, await outcome(), Math.round((Date.now() - start) / 1000));
        }
        async function sendAndWait(port, text) {
          const socket = net.connect(port, '127.0.0.1');
          socket.write(text);
          return (await socket.toArray()).join('').split(' ')[1];
        }
        (async () => {
          const port = await listen(http.createServer((request, response) => request.resume().on('end', () => response.end())));
          await timed('head', () => sendAndWait(port, 'GET / HTTP/1.1\\r\\n'));
          await timed('body', () => sendAndWait(port, 'POST / HTTP/1.1\\r\\nHost: a\\r\\nContent-Length: 9\\r\\n\\r\\n'));
          await timed('idle', () => sendAndWait(port, 'GET / HTTP/1.1\\r\\nHost: a\\r\\n\\r\\n'));
          const mute = await listen(net.createServer((socket) => socket.resume()));
          await timed('silence', () => fetch(`http://127.0.0.1:${mute}`).catch((error) => error.cause.code));
          await timed('connecting', () => fetch(`https://127.0.0.1:${mute}`).catch((error) => error.cause.code));
          const secure = tls.createServer();
          const client = net.connect(await listen(secure), '127.0.0.1');
          await timed('handshake', async () => (await once(secure, 'tlsClientError'))[0].code);
          process.exit();
        })();
        """;

    // The first two wait for the server's sweep, which comes every 30 s.
    assertThat(run(0, code).stdout().lines())
        .containsExactly(
            "head 408 90",
            "body 408 330",
            "idle 200 6",
            "silence UND_ERR_HEADERS_TIMEOUT 300",
            "connecting UND_ERR_CONNECT_TIMEOUT 10",
            "handshake ERR_TLS_HANDSHAKE_TIMEOUT 120");
  }

  @Test
  void oneSeedGivesOneRunAndSetsOnlyWhatIsRandom() throws IOException {
    String code =
        """
        const crypto = require('crypto');
        console.log(Math.random(), crypto.randomUUID(), crypto.randomBytes(8), require('fs').mkdtempSync('t'));
        setTimeout(() => console.log('timer', Date.now(), process.pid));
        setImmediate(() => console.log('immediate'));
        """;
    List<String> first = run(1, code).stdout().lines().toList();
    List<String> other = run(2, code).stdout().lines().toList();

    assertThat(run(1, code).stdout().lines()).isEqualTo(first);
    assertThat(first.getFirst())
        .containsPattern(" \\w{8}-\\w{4}-4\\w{3}-[89ab]")
        .isNotEqualTo(other.getFirst());
    assertThat(first.subList(1, 3))
        .containsExactly("immediate", "timer 2208988800001 1000")
        .isEqualTo(other.subList(1, 3));
  }

  @Test
  void busyWaitsEnd() throws IOException {
    String code =
        """
        const fs = require('fs');
        for (const end = performance.now() + 30; performance.now() < end; );
        fs.mkdir('made', () => {});
        while (!fs.existsSync('made'));
        let fired = false;
        setTimeout(() => (fired = true), 5);
        (function wait() { fired ? console.log('over') : setImmediate(wait); })();
        """;

    assertThat(run(0, code).stdout()).isEqualTo("over\n");
  }

  @Test
  void theUsersFilesAreReadButNeverChanged() throws IOException {
    Path data = Files.writeString(folder.resolve("数据 1.txt"), "real");
    String code =
        """
        const fs = require('fs');
        fs.appendFileSync('数据 1.txt', ' and private');
        fs.writeFileSync('made.js', 'module.exports = require("fs").readFileSync("数据 1.txt", "utf8")');
        console.log(require('./made.js'));
        fs.rmSync(__dirname, { recursive: true });
        """;

    assertThat(run(0, code).stdout()).isEqualTo("real and private\n");
    assertThat(data).hasContent("real");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("main.js", "数据 1.txt");
  }

  @Test
  void aProgramHasAUmaskOfItsOwn() throws IOException {
    String code =
        """
        const fs = require('fs'), made = `${__dirname}/made`;
        process.umask(0o257);
        fs.writeFileSync(made, '');
        console.log(process.umask().toString(8), fs.statSync(made).mode.toString(8));
        """;

    assertThat(run(0, code).stdout()).isEqualTo("257 100420\n");
  }

  @Test
  void httpAndStandardInputWork() throws IOException {
    String code =
        """
        const server = require('http').createServer((req, res) => res.end(req.socket.remoteAddress));
        server.listen(80, async () => {
          console.log(await (await fetch('http://localhost/')).text());
          server.close();
          process.stdin.on('end', () => console.log('no input')).resume();
        });
        """;

    assertThat(run(0, code).stdout()).isEqualTo("::ffff:127.0.0.1\nno input\n");
  }

  /** None of these leaves the simulation, which has no real socket to do it with. */
  @Test
  void whatCannotBeSimulatedIsRefusedByNameEvenIfTheProgramCatchesErrors() {
    Map.of(
            "require('child_process').spawnSync('true')", "a child process (true)",
            "process.kill(1, 0)", "a signal",
            "require('net').connect(80, '192.0.2.1').on('error', () => {})",
                "the outside host 192.0.2.1",
            "require('dns').lookup('host.invalid', () => {})", "the outside host host.invalid")
        .forEach(
            (code, named) ->
                assertThatThrownBy(() -> run(0, "try { " + code + " } catch {}"))
                    .isInstanceOf(Halt.class)
                    .hasMessageContaining(named));
  }
}
