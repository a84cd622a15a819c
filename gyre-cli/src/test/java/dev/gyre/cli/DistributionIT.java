package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the archive as a user would: unpacked somewhere else, through a link, in the C locale. */
class DistributionIT {
  @TempDir static Path home;

  private record Run(String stdout, String stderr, int exit) {}

  @BeforeAll
  static void unpack() throws Exception {
    Path archive = Path.of(System.getProperty("archive"));
    assertThat(shell("mkdir 'my tools' && tar xzf \"$1\" -C 'my tools'", archive.toString()).exit)
        .isZero();
    Files.createSymbolicLink(home.resolve("gyre"), Path.of("my tools/gyre/bin/gyre"));
    assertThat(gyre("-p", "1 + 1")).isEqualTo(new Run("2\n", "", 0));
  }

  private static Run shell(String script, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("sh", "-c", script, "sh"));
    command.addAll(List.of(arguments));
    Path stderr = home.resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(home.toFile()).redirectError(stderr.toFile());
    builder.environment().put("XDG_CACHE_HOME", home.resolve("cache").toString());
    builder.environment().put("LC_ALL", "C");
    Process process = builder.start();
    process.getOutputStream().close();
    String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
    int exit = process.waitFor();
    return new Run(stdout, Files.readString(stderr), exit);
  }

  private static Run gyre(String... arguments) throws IOException, InterruptedException {
    return shell("./gyre \"$@\"", arguments);
  }

  @Test
  void theJitAndEpollAreOn() throws Exception {
    assertThat(gyre("--version").stdout).matches("gyre \\d.*backend epoll, JIT on.*\n");
  }

  @Test
  void theStartUpCacheIsTrainedAndAccepted() throws Exception {
    try (Stream<Path> files = Files.walk(home.resolve("cache"))) {
      Path log = files.filter(file -> file.endsWith("training.log")).findFirst().orElseThrow();
      assertThat(log).content().contains("trained");
    }
    // In this mode the JVM refuses to start unless it can use the cache.
    assertThat(shell("GYRE_JAVA_OPTIONS=-XX:AOTMode=on ./gyre -p 3"))
        .isEqualTo(new Run("3\n", "", 0));
  }

  @Test
  void itRunsWhereNoCacheCanBeMade() throws Exception {
    assertThat(shell("XDG_CACHE_HOME=/dev/null ./gyre -p 4")).isEqualTo(new Run("4\n", "", 0));
  }

  @Test
  void thePuzzleComesOutAsOnNode() throws Exception {
    Path puzzle = Path.of("../examples/puzzle.js").toAbsolutePath();
    assertThat(gyre("run", puzzle.toString()).stdout.lines())
        .containsExactly(
            "script starts",
            "async function starts",
            "script ends",
            "tick",
            "after await",
            "microtask",
            "timer",
            "tick from the timer",
            "promise from the timer",
            "first immediate",
            "tick from the first immediate",
            "second immediate",
            "file read",
            "immediate from the file callback",
            "timer from the file callback");
  }

  @Test
  void aChineseNameAndWhatFollowsItReachTheProgram() throws Exception {
    Files.writeString(
        home.resolve("run.sh"),
        """
        echo 'console.log(process.argv.slice(2), process.env.LC_ALL); process.exitCode = 3' > '你好 a.js'
        ./gyre run --backend nio '你好 a.js' --help 世界 @x; code=$?; rm '你好 a.js'; exit $code
        """);
    assertThat(shell("sh run.sh")).isEqualTo(new Run("[ '--help', '世界', '@x' ] C\n", "", 3));
  }

  @Test
  void standardInputIsTheProgramWhenThereIsNoFile() throws Exception {
    assertThat(shell("echo 'console.log(typeof setImmediate)' | ./gyre --profile browser").stdout)
        .isEqualTo("undefined\n");
  }

  @Test
  void everyBundledJarHasALicenceNotice() throws Exception {
    Path unpacked = home.resolve("my tools/gyre");
    String notices = Files.readString(unpacked.resolve("THIRD-PARTY.md"));
    List<String> bundled =
        shell("cd \"$1\" && ls lib jit", unpacked.toString())
            .stdout
            .lines()
            .filter(name -> name.endsWith(".jar") && !name.startsWith("gyre-"))
            .map(name -> name.replaceFirst("-\\d.*", "").replaceFirst("^native-.*", "native-*"))
            .toList();
    assertThat(bundled).isNotEmpty().allMatch(name -> notices.contains("`" + name + "`"));
  }

  @Test
  void itNeedsNoJavaOnThePath() throws Exception {
    assertThat(shell("PATH=/nowhere JAVA_HOME=/nowhere 'my tools/gyre/bin/gyre' -p 5"))
        .isEqualTo(new Run("5\n", "", 0));
  }

  @Test
  void badUsageIsNamedAndExitsAsNodeDoes() throws Exception {
    Run unknown = gyre("--no-such-flag", "a.js");
    assertThat(unknown.exit).isEqualTo(9);
    assertThat(unknown.stderr).contains("--no-such-flag", "--help");
    assertThat(gyre("--backend", "kqueue", "a.js").stderr).contains("kqueue", "epoll", "nio");
    assertThat(gyre("-e").stderr).contains("--eval requires an argument");
  }
}
