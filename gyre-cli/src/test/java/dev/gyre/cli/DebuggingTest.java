package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebuggingTest {
  private static final String RUN = "Runtime.runIfWaitingForDebugger";
  private static final String PAUSED = "\"Debugger.paused\"";
  private static final String ENDED = "executionContextDestroyed";

  @TempDir Path folder;

  @BeforeEach
  void needsAnInspector() {
    Debugged.assumeAnInspector();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.toRealPath().resolve(name), text);
  }

  @Test
  void aBreakpointInAReplayKeepsTheOrder() throws Exception {
    Path file =
        write(
            "两个 orders.js",
            """
            const order = [];
            setTimeout(() => order.push('timer'), 0);
            setImmediate(() => {
              order.push('immediate');
            });
            process.on('exit', () => console.log(order.join()));
            """);
    SavedSchedule late =
        ScheduleText.read(
            Files.readString(Path.of("src/test/fixtures/released/two-orders.late.schedule")));
    try (var program =
        new Debugged(file, options -> SimulatedProgram.replay(options, late), "--inspect-brk=0")) {
      program.attach();
      program.call("Debugger.setBreakpointByUrl", "'lineNumber':3,'url':'" + file.toUri() + "'");
      program.call(RUN, "");
      assertThat(program.await(PAUSED)).contains("Break on start");
      program.call("Debugger.resume", "");
      assertThat(program.evaluate(program.await(PAUSED), "order.join()"))
          .contains("\"value\":\"timer\"");
      program.call("Debugger.resume", "");
      program.await(ENDED);

      assertThat(program.detachAndFinish()).isZero();
      assertThat(program.stdout).hasToString("timer,immediate\n");
      assertThat(program.stderr.toString().lines())
          .containsExactly(
              "Debugger listening on " + program.url(),
              "For help, see: https://nodejs.org/en/docs/inspector",
              "Debugger attached.",
              "Waiting for the debugger to disconnect...");
    }
  }

  @Test
  void aModulePausesAtItsFirstLineAndAtAnUncaughtError() throws Exception {
    Path file = write("main.mjs", "import 'node:os';\nconst own = 6;\nsetImmediate(() => own());");
    try (var program = new Debugged(file, "--inspect-brk=0")) {
      program.attach();
      program.call("Debugger.setPauseOnExceptions", "'state':'uncaught'");
      program.call(RUN, "");
      assertThat(program.await(PAUSED))
          .containsPattern("^[^\\]]*\"location\":[^}]*\"lineNumber\":1,");
      program.call("Debugger.resume", "");
      assertThat(program.await(PAUSED)).contains("own is not a function");
      assertThat(program.detachAndFinish()).isEqualTo(1);
    }
  }

  @Test
  void aBusyScriptAndThenAnIdleLoopAreBothReached() throws Exception {
    Path file =
        write(
            "busy.js",
            "console.log('busy'); while (!globalThis.done); setInterval(() => {}, 1e9);");
    try (var program = new Debugged(file, "--inspect-wait=0")) {
      program.attach();
      assertThat(program.call("NodeRuntime.enable", "")).contains("\"result\"");
      program.call(RUN, "");
      program.await("consoleAPICalled");
      program.call("Debugger.pause", "");
      program.evaluate(program.await(PAUSED), "globalThis.done = true");
      program.call("Debugger.resume", "");
      String later = "new Promise((resolve) => setTimeout(resolve, 1, `é`.repeat(70000).length))";
      assertThat(
              program.call("Runtime.evaluate", "'awaitPromise':true,'expression':'" + later + "'"))
          .contains("\"value\":70000");
      String large = "x".repeat(70_000);
      assertThat(program.call("Runtime.evaluate", "'expression':'`" + large + "`'"))
          .contains(large);
    }
  }

  @Test
  void theServerAnswersOnlyToAddressesAndLocalhost() throws IOException {
    try (var program = new Debugged(write("a\"b.js", ""), "--inspect-wait", "--inspect-port=0")) {
      URI url = program.url();
      assertThat(url.getHost()).isEqualTo("127.0.0.1");
      for (String host : List.of("127.0.0.1:1", "LocalHost", "[::1]:9229")) {
        assertThat(request(url, "/json/list", host, ""))
            .contains("200 OK", "\"ws://" + host + url.getPath() + "\"", "a\\\"b.js");
      }
      for (String host :
          List.of("a.example", "localhost.a.example", "0.0.0.0", "[::]", "1.2.3.09")) {
        assertThat(request(url, "/json", host, "")).contains("400").doesNotContain(url.getPath());
      }
      assertThat(request(url, "/json/version", "localhost", "")).contains("Protocol-Version");
      assertThat(request(url, "/json/protocol", "localhost", "")).contains("setBreakpointByUrl");

      String upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Key: a\r\n";
      assertThat(request(url, "/other", "localhost", upgrade)).startsWith("HTTP/1.1 400");
      assertThat(request(url, url.getPath(), "a.example", upgrade)).startsWith("HTTP/1.1 400");
      String unmasked = "\r\n\u0081\u0000";
      assertThat(request(url, url.getPath(), "localhost", upgrade + unmasked))
          .startsWith("HTTP/1.1 101")
          .endsWith("\u0088\u0002\u0003\u00ea");
      String huge = "\r\n\u0081\u00ff\u0000\u0000\u0000\u0000\u0004\u0000\u0000\u0001mask";
      assertThat(request(url, url.getPath(), "localhost", upgrade + huge)).endsWith("\u0003\u00f1");
    }
  }

  private static String request(URI url, String path, String host, String more) throws IOException {
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      String head = "GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n" + more + "\r\n";
      socket.getOutputStream().write(head.getBytes(ISO_8859_1));
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }

  @Test
  void aProgramOpensAndClosesTheInspectorItself() throws IOException {
    Path file =
        write(
            "open.js",
            """
            const inspector = require('inspector');
            inspector.open(0);
            console.log(inspector.url().includes(`:${process.debugPort}/`));
            inspector.close();
            const taken = require('net').createServer().listen(0, '127.0.0.1', () => {
              inspector.open(taken.address().port);
              console.log(inspector.url());
              taken.close();
            });
            """);
    try (var program = new Debugged(file)) {
      assertThat(program.finish()).isZero();
      assertThat(program.stdout).hasToString("true\nundefined\n");
      assertThat(program.stderr).contains("failed: address already in use");
    }
  }

  @Test
  void permissionsCoverTheInspector() throws IOException {
    Path file =
        write(
            "ask.js",
            """
            const inspector = require('inspector');
            for (const use of [() => new inspector.Session().connect(), () => inspector.open(0)]) {
              try { use(); console.log('allowed'); } catch (error) { console.log(error.permission); }
            }
            """);
    try (var refused = new Debugged(file, "--permission");
        var flagged = new Debugged(file, "--permission", "--inspect=0");
        var allowed = new Debugged(file, "--permission", "--allow-inspector")) {
      assertThat(List.of(refused.finish(), flagged.finish(), allowed.finish()))
          .containsExactly(0, 9, 0);
      assertThat(refused.stdout).hasToString("Inspector\nInspector\n");
      assertThat(flagged.stderr).contains("--allow-inspector").doesNotContain("listening");
      assertThat(allowed.stdout).hasToString("allowed\nallowed\n");
    }
  }
}
