package dev.gyre.node.permission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.Programs;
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

class PermissionFlagsTest {
  /** Prints the names of what it was allowed to do. */
  private static final String PROGRAM =
      """
      const fs = require('fs'), { once } = require('events'), net = require('net');
      const attempts = {
        read: () => fs.readFileSync('data/in.txt'),
        write: () => fs.writeFileSync('data/out.txt', ''),
        child: () => require('child_process').execSync('true'),
        worker: () => once(new (require('worker_threads').Worker)('', { eval: true }), 'exit'),
        async net() {
          const server = net.createServer().listen(0, '127.0.0.1');
          await once(server, 'listening');
          server.close();
        },
      };
      (async () => {
        const allowed = [];
        for (const name in attempts) {
          try {
            await attempts[name]();
            allowed.push(name);
          } catch (error) {
            if (error.code !== 'ERR_ACCESS_DENIED') throw error;
          }
        }
        console.log(allowed.join(' '));
      })();
      """;

  @AutoClose static final SharedEngine ENGINE = new SharedEngine();
  @TempDir Path folder;

  private String allowedBy(List<String> flags, Map<String, String> environment) throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("in.txt"), "");
    Programs.Outcome outcome =
        Programs.run(
            Files.writeString(folder.resolve("main.js"), PROGRAM),
            options -> {
              options.flags(flags).environment(environment).sharedEngine(ENGINE);
              options.policy(PermissionFlags.policyOf(options));
            });
    assertThat(outcome.exit()).as(outcome.stderr()).isZero();
    return outcome.stdout().strip();
  }

  @ParameterizedTest
  @CsvSource({
    "--no-warnings, read write child worker net",
    "--permission, net",
    "--permission --allow-fs-read=data, read net",
    "--permission --allow-fs-read=dat, net",
    "--permission --allow-fs-read=dat*, read net",
    "--permission --allow-fs-write=*, write net",
    "--permission --allow-child-process, child net",
    "--permission --allow-worker, worker net",
    "--permission --allow-net=127.0.0.1, net",
    "--permission --allow-net=127.0.0.1:1, ''"
  })
  void eachFlagOpensOneThing(String flags, String allowed) throws IOException {
    assertThat(allowedBy(List.of(flags.split(" ", -1)), Map.of())).isEqualTo(allowed);
  }

  @Test
  void nodeOptionsCounts() throws IOException {
    var environment = Map.of("NODE_OPTIONS", "--permission --allow-fs-read=\"data\"");
    assertThat(allowedBy(List.of(), environment)).isEqualTo("read net");
  }

  @Test
  void anAllowanceWithoutPermissionIsAMistake() {
    assertThatThrownBy(
            () -> PermissionFlags.policyOf(new NodeOptions().flags(List.of("--allow-worker"))))
        .hasMessage("--permission is required by --allow-worker");
  }
}
