package dev.gyre.cli.play;

import static dev.gyre.cli.Traced.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.Traced;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.Policy;
import dev.gyre.trace.TraceFormat;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaygroundTest {
  private static final String REFUSED = "ERR_ACCESS_DENIED";
  private static final InetSocketAddress ANY_LOOPBACK_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @TempDir Path outside;

  private static String trace(Playground playground, String code) throws IOException {
    return playground.run(new Program(code, Profile.NODE24, false), TraceFormat.JSONL);
  }

  private static String stopReason(String trace) {
    return pick(Traced.events(trace.lines().toList().getLast(), "finish").get(0), "/message");
  }

  private static List<String> printed(String trace) {
    return Traced.events(trace, "output").stream().map(line -> pick(line, "/text")).toList();
  }

  /** Evaluates each expression in turn, and gives what it came to, or its error's code. */
  private static List<String> attempt(String... expressions) throws IOException {
    String code =
        """
        const fs = require('fs');
        const { once } = require('events');
        (async () => {
          for (const attempt of [() => %s]) {
            try { console.log(String(await attempt())); } catch (e) { console.log(e.cause?.code ?? e.code ?? e); }
          }
        })();
        """
            .formatted(String.join(",\n() => ", expressions));
    List<String> results = printed(trace(Shared.PLAYGROUND, code));
    assertThat(results).hasSameSizeAs(expressions);
    return results;
  }

  @Test
  void theScratchFolderCanBeUsedAndTheDiskIsUntouched() throws IOException {
    List<String> results =
        attempt(
            "(fs.mkdirSync('a/b', { recursive: true }), fs.writeFileSync('a/b/../c', 'kept'), 'made')",
            "fs.promises.readFile('a/c')",
            "process.cwd()");

    assertThat(results).startsWith("made", "kept");
    assertThat(Path.of(results.get(2))).isAbsolute().isEmptyDirectory();
  }

  @Test
  void otherFilesAreRefused() throws IOException {
    Path secret = Files.writeString(outside.resolve("secret.json"), "42");
    String quoted = "'" + secret + "'";

    assertThat(
            attempt(
                "fs.readFileSync(" + quoted + ")",
                "fs.promises.readFile('../../../../../..' + " + quoted + ")",
                "fs.writeFileSync(" + quoted + ", 'x')",
                "fs.promises.unlink(" + quoted + ")",
                "fs.renameSync(" + quoted + ", 'mine')",
                "fs.copyFileSync(" + quoted + ", 'mine')",
                "fs.linkSync(" + quoted + ", 'mine')",
                "fs.symlinkSync(" + quoted + ", 'mine')",
                "fs.readdirSync('" + outside + "')",
                "fs.watch('" + outside + "').close()"))
        .containsOnly(REFUSED);
    assertThat(attempt("require(" + quoted + ")")).containsExactly(REFUSED);
    assertThat(secret).hasContent("42");
  }

  @Test
  void thePolicyResolvesDotsAndLinksAsTheKernelDoes() throws IOException {
    Path scratch =
        Files.createDirectories(outside.resolve("scratch/deep")).getParent().toRealPath();
    Path other = Files.createDirectory(scratch.resolveSibling("scratch-other"));
    Files.createSymbolicLink(scratch.resolve("out"), other);
    Files.createSymbolicLink(scratch.resolve("dangling"), Path.of("../not-yet"));
    Files.createSymbolicLink(scratch.resolve("deep/top"), Path.of(".."));
    Files.createSymbolicLink(scratch.resolve("loop"), Path.of("loop"));
    Files.createSymbolicLink(other.resolve("in"), scratch);
    Policy policy = new PlaygroundPolicy(scratch);

    assertThat(List.of("", "/new/file", "/deep/../file", "/deep/top/file", "/../scratch/./file"))
        .allMatch(path -> policy.allows(Policy.Permission.FILE_WRITE, scratch + path));
    assertThat(
            List.of(
                "/..",
                "-other",
                "/out/file",
                "/dangling",
                "/deep/top/../file",
                "/loop",
                "-other/in"))
        .noneMatch(path -> policy.allows(Policy.Permission.FILE_WRITE, scratch + path));
  }

  @Test
  void aProgramReachesItsOwnServerWhichListensOnlyOnLoopback() throws IOException {
    assertThat(
            attempt(
                "once(globalThis.server = require('http').createServer((_, reply) => reply.end('hello')).listen(0), 'listening').then(() => server.address().address)",
                "fetch(`http://localhost:${globalThis.port = server.address().port}`).then((reply) => reply.text())",
                "(server.closeAllConnections(), once(server.close(), 'close').then(() => 'closed'))",
                "once(require('net').connect(port, '127.0.0.1'), 'connect')"))
        .containsExactly("127.0.0.1", "hello", "closed", REFUSED);
  }

  @Test
  void otherServersAreRefused() throws IOException {
    try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_LOOPBACK_PORT)) {
      int port = server.socket().getLocalPort();

      assertThat(
              attempt(
                  "once(require('net').connect(" + port + ", '127.0.0.1'), 'connect')",
                  "once(require('net').connect(" + port + "), 'connect')",
                  "once(require('tls').connect(" + port + ", '127.0.0.1'), 'connect')",
                  "fetch('http://127.0.0.1:" + port + "')",
                  "once(require('net').connect('" + outside.resolve("socket") + "'), 'connect')"))
          .containsOnly(REFUSED);
      server.configureBlocking(false);
      assertThat(server.accept()).isNull();
    }
  }

  @Test
  void datagramsAreRefused() throws IOException {
    try (DatagramChannel receiver = DatagramChannel.open().bind(ANY_LOOPBACK_PORT)) {
      int port = receiver.socket().getLocalPort();
      String socket = "require('dgram').createSocket('udp4').unref()";

      assertThat(
              attempt(
                  "once(" + socket + ".bind(0, '127.0.0.1'), 'listening')",
                  "new Promise((sent, failed) => "
                      + (socket + ".on('error', failed).send('x', " + port + ", '127.0.0.1',")
                      + " (error) => (error ? failed(error) : sent())))"))
          .containsOnly(REFUSED);
      receiver.configureBlocking(false);
      assertThat(receiver.receive(ByteBuffer.allocate(1))).isNull();
    }
  }

  /** The names are ones that the machine answers itself, should the refusal ever fail. */
  @Test
  void nameLookUpIsRefused() throws IOException {
    assertThat(
            attempt(
                "require('dns').promises.lookup('ip6-localhost')",
                "require('dns').promises.lookupService('127.0.0.1', 80)"))
        .containsOnly(REFUSED);
  }

  @Test
  void processesWorkersAndFactsAboutTheMachineAreRefused() throws IOException {
    Path marker = outside.resolve("marker");

    assertThat(
            attempt(
                "require('child_process').execFileSync('touch', ['" + marker + "'])",
                "once(require('child_process').spawn('touch', ['" + marker + "']), 'exit')",
                "once(new (require('worker_threads').Worker)('', { eval: true }), 'exit')",
                "require('os').hostname()",
                "require('os').userInfo()",
                "require('os').networkInterfaces()"))
        .containsOnly(REFUSED);
    assertThat(marker).doesNotExist();
    String signal = "process.kill(" + ProcessHandle.current().pid() + ", 0)";
    assertThat(stopReason(trace(Shared.PLAYGROUND, signal)))
        .startsWith("Stopped")
        .contains("signal");
  }

  @Test
  void thereAreNoEnvironmentVariablesAndNoWayIntoJava() throws IOException {
    assertThat(System.getenv()).isNotEmpty();
    assertThat(
            attempt("JSON.stringify(process.env)", "[typeof Java, typeof Polyglot, typeof load]"))
        .containsExactly("{}", "undefined,undefined,undefined");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) {}",
        "for (;;) try { for (;;); } catch {} finally { continue; }",
        "(function again() { process.nextTick(again); })()"
      })
  void anEndlessProgramIsStoppedWithAMessage(String endless) throws IOException {
    String trace = trace(Shared.IMPATIENT, endless);

    assertThat(trace).doesNotContain("\"stderr\"", "\"error\"");
    assertThat(stopReason(trace))
        .isEqualTo(
            "Stopped: the program was still running after 300 ms. This is the trace so far.");
  }

  @Test
  void anEndlessIntervalIsCutOffAfterSomeTurns() throws IOException {
    assertThat(stopReason(trace(Shared.PLAYGROUND, "setInterval(() => {}, 1e6)")))
        .containsPattern("2,?000 turns");
  }

  @Test
  void endlessOutputIsStoppedAtItsLimitAndTheTraceSoFarIsKept() throws IOException {
    String trace = trace(Shared.PLAYGROUND, "for (;;) console.log('x'.repeat(1023));");

    assertThat(printed(trace)).hasSize(Playground.OUTPUT_LIMIT_KIB).containsOnly("x".repeat(1023));
    assertThat(stopReason(trace)).startsWith("Stopped: the program printed more than 256 KiB.");
  }

  @Test
  void aProgramThatHoardsMemoryIsStopped() throws IOException {
    String hoarder =
        "const kept = []; while (kept.length < 40) kept.push(new Uint8Array(1e7).fill(1));"
            + " while (true) kept.push([kept.pop()][0]);";

    assertThat(stopReason(trace(Shared.PLAYGROUND, hoarder))).contains("ran out of memory");
  }

  @Test
  void theDiskIsSmall() throws IOException {
    assertThat(
            attempt(
                "fs.writeFileSync('a', Buffer.alloc(2e7))",
                "fs.promises.writeFile('b', Buffer.alloc(2e7))",
                "fs.copyFileSync('a', 'c')",
                "fs.truncateSync('a', 1e8)",
                "fs.writeSync(fs.openSync('d', 'w'), 'x', 1e8)"))
        .containsExactly("undefined", "ENOSPC", "ENOSPC", "ENOSPC", "ENOSPC");
  }
}
