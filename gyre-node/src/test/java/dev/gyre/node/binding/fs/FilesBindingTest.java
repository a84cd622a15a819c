package dev.gyre.node.binding.fs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Work;
import dev.gyre.node.Programs;
import dev.gyre.node.runtime.Policy;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilesBindingTest {
  @TempDir Path directory;

  @Test
  void aPolicyThatOnlyReadsOneFileRefusesEverythingElse() throws Exception {
    Path readable = Files.writeString(directory.resolve("readable"), "text");
    Files.writeString(directory.resolve("secret"), "hidden");
    Policy policy =
        (permission, path) ->
            permission == Policy.Permission.FILE_READ && path.equals(readable.toString());
    String program =
        """
        const fs = require('fs');
        const fd = fs.openSync('readable');
        const calls = [
          ...'readFile stat lstat statfs access readlink realpath readdir opendir glob'.split(' ').map((name) => [name, 'secret']),
          ...'unlink rm rmdir mkdir mkdtemp truncate'.split(' ').map((name) => [name, 'readable']),
          ...'rename link symlink copyFile cp writeFile appendFile'.split(' ').map((name) => [name, 'readable', 'new']),
          ['open', 'readable', 'r+'], ['open', 'readable', fs.constants.O_TRUNC],
          ['chmod', 'readable', 0], ['chown', 'readable', -1, -1], ['utimes', 'readable', 0, 0],
          ['fchmod', fd, 0], ['fchown', fd, -1, -1], ['futimes', fd, 0, 0], ['ftruncate', fd],
          ['fstat', 1 << 30], ['close', 1 << 30], ['read', 1 << 30, Buffer.alloc(1)], ['write', 1 << 30, 'x'],
        ];
        let refused = 0;
        const note = (name, error) => (error?.code === 'ERR_ACCESS_DENIED' ? refused++ : console.log(name, error));
        for (const [name, ...args] of calls) {
          try {
            note(name, void fs[`${name}Sync`](...args));
          } catch (error) {
            note(name, error);
          }
          fs[name](...args, (error) => note(name, error));
        }
        fs.promises.watch('secret').next().catch((error) => note('watch', error));
        process.on('exit', () => console.log(refused, fs.existsSync('secret'), fs.readFileSync(fd, 'utf8')));
        """;

    var outcome =
        Programs.run(
            program, options -> options.workingDirectory(directory.toString()).policy(policy));

    assertThat(outcome).isEqualTo(new Programs.Outcome("73 false text\n", "", 0));
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("readable", "secret");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFileLeftOpenIsClosedWhenTheProgramEnds() throws Exception {
    Path file = directory.toRealPath().resolve("left open");

    var outcome =
        Programs.run(
            "require('fs').openSync('left open', 'w')",
            options -> options.workingDirectory(directory.toString()));

    assertThat(outcome).isEqualTo(new Programs.Outcome("", "", 0));
    assertThat(file).exists();
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      assertThat(descriptor.getCanonicalFile()).isNotEqualTo(file.toFile());
    }
  }

  @Test
  void underThePermissionFlagExistsSyncTellsOfARefusal() {
    String program = "try { fs.existsSync('/') } catch (error) { console.log(error.code) }";

    var outcome =
        Programs.run(
            "",
            options ->
                options
                    .flags(List.of("--permission", "-e", program))
                    .policy((permission, resource) -> false));

    assertThat(outcome).isEqualTo(new Programs.Outcome("ERR_ACCESS_DENIED\n", "", 0));
  }

  @Test
  void descriptorsZeroToTwoAreTheProgramsOwn() {
    var outcome =
        Programs.run(
            """
        const fs = require('fs');
        fs.writeFileSync(2, `input [${fs.readFileSync(0)}]`);
        fs.closeSync(1);
        fs.write(1, 'out', (error, count) => console.log('', error, count));
        """);

    assertThat(outcome).isEqualTo(new Programs.Outcome("out null 3\n", "input []", 0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NODE24 | fs.readFile('f', () => {})       | open fstat read close
          NODE10 | fs.readFile('f', () => {})       | open fstat read read close
          NODE24 | fs.readFile('none', () => {})    | open
          NODE24 | fs.promises.readFile('f')        | open fstat read close
          NODE10 | fs.promises.readFile('f')        | open fstat read read close
          NODE24 | fs.writeFile('f', 'x', () => {}) | open write close
          NODE24 | fs.promises.writeFile('f', 'x')  | open write close
          NODE24 | fs.promises.stat('f')            | stat
          """)
  void eachOperationMakesNodesTrips(Profile profile, String call, String expected)
      throws Exception {
    Files.write(directory.resolve("f"), new byte[8 * 1024 + 1]);
    List<String> trips = new ArrayList<>();
    LoopObserver observer =
        new LoopObserver() {
          @Override
          public void scheduled(CallbackQueue queue, Object source) {
            if (source instanceof Work work && work.fileOperation() != null) {
              trips.add(work.fileOperation().footprint().syscall());
            }
          }
        };

    Programs.run(
        "const fs = require('fs'); " + call,
        options ->
            options
                .workingDirectory(directory.toString())
                .loopFactory(() -> EventLoop.builder().profile(profile).build())
                .onStart(node -> node.control().addObserver(observer)));

    assertThat(String.join(" ", trips)).isEqualTo(expected);
  }
}
