package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.Programs.Outcome;
import dev.gyre.node.permission.PermissionFlags;
import dev.gyre.node.runtime.EnvFiles;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SharedEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A setting that restricts something takes effect or throws. */
class RestrictionsTest {
  @AutoClose static final SharedEngine ENGINE = new SharedEngine();

  private static Outcome runWith(String nodeOptions, String code) {
    return Programs.run(
        code,
        options -> options.environment(Map.of("NODE_OPTIONS", nodeOptions)).sharedEngine(ENGINE));
  }

  @ParameterizedTest
  @CsvSource({
    "--no-warnings --frozen-intrinsics, --frozen-intrinsics is not allowed in NODE_OPTIONS",
    "-e 1, -e is not allowed in NODE_OPTIONS",
    "--require --permission, --require requires an argument",
    "--title=\"a --permission, invalid value for NODE_OPTIONS (unterminated string)",
    "--max-http-header-size=small, --max-http-header-size takes a number"
  })
  void aFlagThatWouldNotTakeEffectIsRefused(String nodeOptions, String complaint) {
    assertThat(runWith(nodeOptions, "console.log('ran')"))
        .isEqualTo(new Outcome("", "gyre: " + complaint + "\n", 9));
  }

  @Test
  void flagsMayHaveUnderscoresAndToolsMayPassTheirs() {
    Outcome outcome =
        runWith(
            "--max_http_header_size=100 --experimental-vm-modules --no-network-family-autoselection",
            "console.log(require('http').maxHeaderSize, require('net').getDefaultAutoSelectFamily())");

    assertThat(outcome).isEqualTo(new Outcome("100 false\n", "", 0));
  }

  @Test
  void theFlagsInAnEnvFileTakeEffect(@TempDir Path folder) throws IOException {
    Path first = Files.writeString(folder.resolve("a.env"), "NODE_OPTIONS=--permission\nA=1\nB=1");
    Path second = Files.writeString(folder.resolve("b.env"), "\ufeffA=二\r\nB=2\r\nTZ=Asia/Tokyo");
    String code =
        "console.log(process.permission.has('fs.write'), process.env.A, process.env.B, new Date(0).getHours())";
    Outcome outcome =
        Programs.run(
            code,
            options -> {
              options.flags(List.of("--env-file=" + first, "--env-file=" + second, "-e", code));
              options.environment(Map.of("B", "given")).sharedEngine(ENGINE);
              options.environment(EnvFiles.environmentOf(options, notice -> {}));
              options.policy(PermissionFlags.policyOf(options));
            });

    assertThat(outcome).isEqualTo(new Outcome("false 二 given 9\n", "", 0));
    assertThatThrownBy(
            () ->
                EnvFiles.environmentOf(
                    new NodeOptions().flags(List.of("--env-file=absent")), notice -> {}))
        .hasMessage("absent: not found");
  }

  @Test
  void whatCannotBeImposedOnAWorkerOrOnFetchThrows() {
    Outcome outcome =
        runWith(
            "",
            """
            const { Worker } = require('worker_threads');
            for (const options of [
              { execArgv: ['--max-http-header-size'] },
              { execArgv: ['--permission'] },
              { env: { NODE_OPTIONS: '--permission' } },
              { env: { NODE_OPTIONS: '--frozen-intrinsics' } },
            ]) {
              try { new Worker('', { eval: true, ...options }); } catch (error) { console.log(error.code); }
            }
            class Agent {
              constructor(options) { this[Symbol('options')] = { maxOrigins: Infinity, ...options }; }
              dispatch(options, handler) { handler.onError({ code: 'DISPATCHED' }); }
            }
            class MockAgent extends Agent {}
            const server = require('http').createServer((request, response) => response.end());
            server.listen(0, '127.0.0.1', async () => {
              for (const dispatcher of [new MockAgent(), new Agent({ connect: { ca: '' } }), new Agent()]) {
                globalThis[Symbol.for('undici.globalDispatcher.1')] = dispatcher;
                const pending = fetch(`http://127.0.0.1:${server.address().port}`);
                console.log(await pending.then((response) => response.statusText, (error) => error.cause.code));
              }
              server.close().closeAllConnections();
            });
            """);

    assertThat(outcome.stdout().lines())
        .as(outcome.stderr())
        .containsExactly(
            "ERR_WORKER_INVALID_EXEC_ARGV",
            "ERR_NOT_SUPPORTED",
            "ERR_NOT_SUPPORTED",
            "ERR_WORKER_INVALID_EXEC_ARGV",
            "DISPATCHED",
            "DISPATCHED",
            "OK");
  }
}
