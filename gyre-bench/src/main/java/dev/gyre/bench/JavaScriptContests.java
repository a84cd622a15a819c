package dev.gyre.bench;

import dev.gyre.bench.Bench.Contest;
import dev.gyre.bench.Bench.Contestant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The same JavaScript on Node and on Gyre. */
final class JavaScriptContests {
  private static final int MILLION = 1_000_000;
  private static final int KIB_IN_GIB = 1 << 20;
  private static final int SECONDS_OF_ROUNDS = 2;

  /** The last three slices of two seconds count, so each is after more than five. */
  private static final int SECONDS_OF_LOAD = 12;

  private static final Path PACKAGES = Path.of("target/packages").toAbsolutePath();
  private static final List<String> WHOLE_PROCESS = List.of("ms", "peak MB");

  private interface Work {
    List<Double> measure(String runtime) throws Exception;
  }

  private JavaScriptContests() {}

  static List<Contest> all() throws IOException {
    List<Contest> contests = new ArrayList<>();
    contests.add(
        contest(
            "hello-world",
            WHOLE_PROCESS,
            runtime -> Commands.wholeProcess(Commands.script(runtime, "hello.js"))));
    contests.add(repeated("hot numeric loop", "ns", "numeric", 100 * MILLION));
    contests.add(repeated("start and fire 1,000,000 timers", "CPU ns", "timers", MILLION));
    contests.add(repeated("chain of immediates", "CPU ns", "turn", MILLION / 2));
    contests.add(repeated("chain of ticks", "ns", "tick", MILLION));
    contests.add(repeated("chain of awaits", "ns", "await", MILLION));
    contests.add(repeated("1 GiB file through a socket", "ns a KiB", "pipe", KIB_IN_GIB));
    contests.add(served("http"));
    contests.add(served("express"));
    contests.add(explored("eight stat calls and eight timers", "explored.js", 4_000));
    contests.add(explored("a program that loads express", "explored-express.js", 100));
    try (Stream<Path> files = Files.list(PACKAGES)) {
      files
          .filter(file -> file.toString().matches(".*\\.m?js"))
          .sorted()
          .forEach(file -> contests.add(program(file)));
    }
    return contests;
  }

  private static Contest repeated(String name, String unit, String work, int count) {
    return contest(
        name,
        warmAndCold(unit),
        runtime -> {
          List<String> command =
              Commands.script(runtime, "peer.js", work, count, SECONDS_OF_ROUNDS);
          return WarmUp.parse(Commands.output(command)).figures();
        });
  }

  private static Contest served(String server) {
    return contest(
        server + " server, 64 connections",
        warmAndCold("µs a request"),
        runtime ->
            WrkLoad.warmUp(
                    Commands.script(runtime, "server.js", server, PACKAGES), 64, SECONDS_OF_LOAD)
                .figures());
  }

  /** The whole process, with its start. */
  private static Contest explored(String name, String file, int runs) {
    String path = Path.of(System.getProperty("bench.scripts"), file).toString();
    List<String> command =
        Commands.join(
            List.of(Commands.runtime("gyre"), "explore", "--json", "--keep-going", "--max-runs"),
            runs,
            path,
            PACKAGES);
    Bench.Run perRun =
        () -> {
          long start = System.nanoTime();
          String made = Commands.find("\"runs\"\\D*(\\d+)", Commands.output(command)).group(1);
          return List.of((System.nanoTime() - start) / 1e6 / Integer.parseInt(made));
        };
    return new Contest(
        "exploring " + name, List.of("ms a run"), List.of(new Contestant("Gyre", perRun)));
  }

  private static Contest program(Path file) {
    return contest(
        "package " + file.getFileName(),
        WHOLE_PROCESS,
        runtime -> Commands.wholeProcess(List.of(Commands.runtime(runtime), file.toString())));
  }

  private static List<String> warmAndCold(String unit) {
    return List.of("warm " + unit, "cold", "warm after s");
  }

  private static Contest contest(String name, List<String> units, Work work) {
    return new Contest(
        "JavaScript: " + name,
        units,
        List.of(
            new Contestant("Node", () -> work.measure("node")),
            new Contestant("Gyre", () -> work.measure("gyre"))));
  }
}
