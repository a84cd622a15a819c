package dev.gyre.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Starts contestants, each in a fresh process. The script {@code gyre-bench/run} says where they
 * are.
 */
final class Commands {
  /** The same for Gyre and Netty. Netty is at its best with Unsafe and without leak detection. */
  private static final List<String> JVM_FLAGS =
      List.of(
          "-XX:+UseSerialGC",
          "-Xms1g",
          "-Xmx1g",
          "-XX:+UseTransparentHugePages",
          "-XX:+AlwaysPreTouch",
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow",
          "-Dio.netty.noUnsafe=false",
          "-Dio.netty.leakDetection.level=disabled");

  private Commands() {}

  static List<String> java(Class<?> main, Object... arguments) {
    List<String> start = new ArrayList<>();
    start.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    start.addAll(JVM_FLAGS);
    start.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return join(start, arguments);
  }

  /** As an application would run, with the JVM's own defaults. */
  static List<String> embedding(String host, String work) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--enable-native-access=ALL-UNNAMED",
        "--class-path=" + System.getProperty("java.class.path"),
        EmbeddingWork.class.getName(),
        host,
        work,
        System.getProperty("bench.scripts"));
  }

  static List<String> libuv(Object... arguments) {
    return join(List.of(System.getProperty("bench.libuv")), arguments);
  }

  /** The command of {@code "node"} or {@code "gyre"}. */
  static String runtime(String name) {
    return System.getProperty("bench." + name);
  }

  static List<String> script(String runtime, String file, Object... arguments) {
    String path = Path.of(System.getProperty("bench.scripts"), file).toString();
    return join(List.of(runtime(runtime), path), arguments);
  }

  static List<String> join(List<String> start, Object... arguments) {
    return Stream.concat(start.stream(), Arrays.stream(arguments).map(String::valueOf)).toList();
  }

  static String output(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed:\n" + output);
    }
    return output;
  }

  static List<Double> figures(List<String> command) throws IOException, InterruptedException {
    return Stream.of(output(command).strip().split("\\s+")).map(Double::valueOf).toList();
  }

  /** The milliseconds that a process takes, and the most megabytes that it had resident. */
  static List<Double> wholeProcess(List<String> command) throws IOException, InterruptedException {
    Path report = Files.createTempFile("gyre-bench", ".txt");
    try {
      long start = System.nanoTime();
      output(join(List.of("time", "-f", "%M", "-o", report.toString()), command.toArray()));
      double millis = (System.nanoTime() - start) / 1e6;
      return List.of(millis, Double.parseDouble(Files.readString(report)) / 1024);
    } finally {
      Files.delete(report);
    }
  }

  static List<Double> jmhScore(String... arguments) throws IOException, InterruptedException {
    List<String> jmh =
        java(org.openjdk.jmh.Main.class, "-f", 1, "-wi", 2, "-i", 2, "-w", "700ms", "-r", "700ms");
    String report = output(join(join(jmh, "-bm", "avgt", "-tu", "ns"), (Object[]) arguments));
    return List.of(Double.valueOf(find("([\\d.]+) ns/op\\s*$", report).group(1)));
  }

  static Matcher find(String regex, String text) throws IOException {
    Matcher matcher = Pattern.compile(regex.replace(" ", "\\s+")).matcher(text);
    if (!matcher.find()) {
      throw new IOException("Found no " + regex + " in:\n" + text);
    }
    return matcher;
  }
}
