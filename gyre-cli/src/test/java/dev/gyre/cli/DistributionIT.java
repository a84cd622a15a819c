package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.engine.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the archive as a user would: unpacked somewhere else, through a link, in the C locale. */
class DistributionIT {
  private static final Path BUILT =
      Path.of(System.getProperty("archive")).toAbsolutePath().resolveSibling("gyre");

  @TempDir static Path home;
  private static Path cacheFolder;

  private record Run(String stdout, String stderr, int exit) {}

  @BeforeAll
  static void unpack() throws Exception {
    Path archive = Path.of(System.getProperty("archive"));
    assertThat(shell("mkdir 'my tools' && tar xzf \"$1\" -C 'my tools'", archive.toString()).exit)
        .isZero();
    Files.createSymbolicLink(home.resolve("gyre"), Path.of("my tools/gyre/bin/gyre"));
    assertThat(gyre("-p", "1 + 1")).isEqualTo(new Run("2\n", "", 0));
    cacheFolder = Path.of(home + "/cache/gyre" + home.toRealPath() + "/my tools/gyre");
    Files.createDirectories(cacheFolder);
    // The run above has ended without the cache, which is made in the background.
    try (WatchService changes = cacheFolder.getFileSystem().newWatchService()) {
      cacheFolder.register(changes, ENTRY_CREATE);
      while (caches().isEmpty()) {
        WatchKey change = changes.poll(5, TimeUnit.MINUTES);
        assertThat(change).as("a change in " + cacheFolder).isNotNull();
        change.pollEvents();
        change.reset();
      }
    }
  }

  private static List<Path> caches() throws IOException {
    try (Stream<Path> files = Files.list(cacheFolder)) {
      return files.filter(file -> file.toString().endsWith(".aot")).toList();
    }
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
    assertThat(gyre("--version").stdout)
        .matches("gyre \\d.*backend epoll, .*GraalJS with JIT on.*\n");
  }

  @Test
  void itBringsV8AndItsLicences() throws Exception {
    assumeTrue(Files.exists(BUILT.resolve("v8/libgyre-v8.so")), "This build has no V8");
    Files.writeString(
        home.resolve("libraries.ts"),
        """
        const maps: string = require('fs').readFileSync('/proc/self/maps', 'utf8');
        console.log(new Set(maps.match(/[^/]+\\/[^/]+(?=\\/lib(node|icuuc|stdc\\+\\+)\\.so)/g)), maps.includes('/target/'));
        """);
    assertThat(gyre("libraries.ts").stdout).isEqualTo("Set(1) { 'gyre/v8' } false\n");
    assertThat(shell("cat 'my tools'/gyre/v8/licences/nodejs-*/LICENSE").stdout).contains("V8");
  }

  @Test
  void compiledCodeIsKeptAndNeverTrustedBlindly() throws Exception {
    assumeTrue(Files.exists(BUILT.resolve("v8/libgyre-v8.so")), "This build has no V8");
    Path program = home.resolve("long.js");
    String padding = "// long enough to be worth keeping\n".repeat(3000);
    Files.writeString(program, padding + "console.log(1)");
    assertThat(gyre("long.js").stdout).isEqualTo("1\n");
    Path kept;
    try (Stream<Path> files = Files.list(home.resolve("cache/gyre/code"))) {
      kept =
          files.max(Comparator.comparingLong(file -> file.toFile().lastModified())).orElseThrow();
    }

    byte[] code = Files.readAllBytes(kept);
    Arrays.fill(code, code.length / 2, code.length, (byte) 0x55);
    Files.write(kept, code);
    assertThat(gyre("long.js").stdout).isEqualTo("1\n");

    Files.writeString(program, padding + "console.log(2)");
    assertThat(gyre("long.js").stdout).isEqualTo("2\n");
  }

  @Test
  void scriptsFindGyreAsNode() throws Exception {
    Path project = Files.createDirectory(home.resolve("project"));
    Files.writeString(project.resolve("package.json"), "{\"scripts\": {\"show\": \"node trace\"}}");
    Files.writeString(project.resolve("trace"), "console.log(process.execPath, process.argv[2])");
    String gyre = home.toRealPath() + "/my tools/gyre/bin/gyre";
    assertThat(shell("cd project && ../gyre --run show -- \"it's\""))
        .isEqualTo(new Run(gyre + " it's\n", "", 0));
    Run run = gyre("exec", "sh", "-c", "node project/trace x; node -v; exit 5");
    assertThat(run.stdout).startsWith(gyre + " x\nv24.");
    assertThat(run.exit).isEqualTo(5);
    assertThat(gyre("exec", "absent"))
        .isEqualTo(new Run("", "gyre: absent: command not found\n", 127));
  }

  @Test
  void anOptionThatWouldNotReachTheTestsIsRefused() throws Exception {
    Run run = gyre("--virtual-time", "--test");
    assertThat(run.stderr).contains("--virtual-time cannot be used with --test");
    assertThat(run.exit).isEqualTo(9);
  }

  @Test
  void theStartUpCacheIsTrainedAndAccepted() throws Exception {
    String engine = Engines.choose(null, Set.of()).name();
    assertThat(cacheFolder.resolve(engine + ".log")).content().contains("trained");
    // In this mode the JVM refuses to start unless it can use the cache.
    assertThat(shell("GYRE_JAVA_OPTIONS=-XX:AOTMode=on ./gyre -p 3"))
        .isEqualTo(new Run("3\n", "", 0));
  }

  @Test
  void theBuildLeavesACacheAndAllOfItIsOpenToOtherUsers() throws Exception {
    assertThat(shell("GYRE_JAVA_OPTIONS=-XX:AOTMode=on \"$1/bin/gyre\" -p 3", BUILT.toString()))
        .isEqualTo(new Run("3\n", "", 0));
    assertThat(shell("find \"$1\" ! -perm -o+r -o -perm -u+x ! -perm -o+x", BUILT.toString()))
        .isEqualTo(new Run("", "", 0));
  }

  @Test
  void aDamagedCacheIsPassedOverAndHiddenDamageCrashesOnlyOnce() throws Exception {
    Path intact = caches().getFirst();
    Path damaged = home.resolve("damaged").resolve(home.resolve("cache").relativize(intact));
    // The lock keeps another cache from being made.
    Files.createDirectories(damaged.resolveSibling("making"));
    Files.copy(Path.of(intact + ".sum"), Path.of(damaged + ".sum"));
    byte[] bytes = Files.readAllBytes(intact);
    Arrays.fill(bytes, 1 << 20, bytes.length / 2, (byte) 0x55);
    Files.write(damaged, bytes);
    String run = "ulimit -c 0; XDG_CACHE_HOME=$PWD/damaged ./gyre -p 6";
    assertThat(shell(run)).isEqualTo(new Run("6\n", "", 0));

    Files.setLastModifiedTime(damaged, Files.getLastModifiedTime(intact));
    assertThat(shell(run).exit).isNotZero();
    assertThat(damaged).doesNotExist();
  }

  @Test
  void theCheckoutsLauncherLeavesTheEnvironmentAlone() throws Exception {
    String launcher = Path.of("../gyre").toAbsolutePath().toString();
    assertThat(
            shell(
                "env -i z.z=1 PWD=/x gyre_root=2 \"$1\" -p 'JSON.stringify(process.env)'",
                launcher))
        .isEqualTo(new Run("{\"z.z\":\"1\",\"PWD\":\"/x\",\"gyre_root\":\"2\"}\n", "", 0));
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
