package dev.gyre.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/** Loads a server on one core with {@code wrk} on another. */
final class WrkLoad {
  private static final int WARM_UP_SECONDS = 4;
  private static final int MEASURED_SECONDS = 3;
  private static final int SLICE_SECONDS = 2;
  private static final Map<String, Double> MILLIS_IN = Map.of("us", 0.001, "ms", 1.0, "s", 1000.0);

  private WrkLoad() {}

  /** The server's CPU microseconds for a request, and the 99th percentile in milliseconds. */
  static List<Double> measure(List<String> server, int connections)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Commands.join(List.of("taskset", "-c", "0"), server.toArray()))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      String url = "http://127.0.0.1:" + process.inputReader().readLine();
      // In two runs, so that the code for opening and closing connections is warm as well.
      wrk(url, connections, WARM_UP_SECONDS / 2);
      wrk(url, connections, WARM_UP_SECONDS / 2);
      Duration before = cpuOf(process);
      String report = wrk(url, connections, MEASURED_SECONDS);
      double cpuMicros = cpuOf(process).minus(before).toNanos() / 1e3;
      long requests = Long.parseLong(Commands.find("(\\d+) requests in", report).group(1));
      Matcher p99 = Commands.find("99% ([\\d.]+)(us|ms|s)", report);
      return List.of(
          cpuMicros / requests,
          Double.parseDouble(p99.group(1)) * MILLIS_IN.getOrDefault(p99.group(2), Double.NaN));
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  /**
   * The microseconds between replies, in slices of time from the server's start. Nothing is pinned.
   */
  static WarmUp warmUp(List<String> server, int connections, int seconds)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(server).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      String url = "http://127.0.0.1:" + process.inputReader().readLine();
      List<String> wrk =
          Commands.join(List.of("wrk"), "-t", 1, "-c", connections, "-d", SLICE_SECONDS, url);
      WarmUp slices = new WarmUp();
      for (int passed = SLICE_SECONDS; passed <= seconds; passed += SLICE_SECONDS) {
        String rate = Commands.find("Requests/sec: ([\\d.]+)", Commands.output(wrk)).group(1);
        slices.add(1e6 / Double.parseDouble(rate), passed);
      }
      return slices;
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  private static String wrk(String url, int connections, int seconds)
      throws IOException, InterruptedException {
    // By default a reply that takes 2 s is an error, and is left out of the percentiles.
    List<String> pinned = List.of("taskset", "-c", "1", "wrk", "--latency", "--timeout", "30");
    String report =
        Commands.output(Commands.join(pinned, "-t", 1, "-c", connections, "-d", seconds, url));
    if (report.contains("Socket errors")) {
      throw new IOException("Not every request succeeded:\n" + report);
    }
    return report;
  }

  private static Duration cpuOf(Process process) {
    return process.info().totalCpuDuration().orElseThrow();
  }
}
