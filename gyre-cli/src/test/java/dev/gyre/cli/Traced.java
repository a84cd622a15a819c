package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.cli.trace.ProgramTrace;
import dev.gyre.engine.Engines;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.trace.Trace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Node program that was traced in this JVM. */
public record Traced(String stdout, int exitCode, String trace) {
  public static final ObjectMapper JSON = new ObjectMapper();

  /** Only turns a hang into a failure. */
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  public static Traced run(Path file, Profile profile, Trace.Builder settings) throws IOException {
    return run(file, profile, settings, null);
  }

  static Traced run(Path file, Profile profile, Trace.Builder settings, String engine)
      throws IOException {
    ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    Path absolute = file.toAbsolutePath().normalize();
    NodeOptions options =
        Launch.options(
                new Invocation(List.of(), List.of(absolute.toString())),
                EventLoop.builder().profile(profile))
            .engine(engine)
            .workingDirectory(absolute.getParent().toString())
            .stdio(
                (fd, bytes) -> {
                  while (fd == 1 && bytes.hasRemaining()) {
                    stdout.write(bytes.get());
                  }
                });
    ProgramTrace trace =
        ProgramTrace.attach(options, settings.program(absolute.toString()), written, fd -> true);
    int exitCode = new BoundedRun(PATIENCE, 4096).run(options).exitCode();
    trace.finish(exitCode);
    return new Traced(stdout.toString(UTF_8), exitCode, written.toString(UTF_8));
  }

  /** Skips the test in a build that lacks the engine. */
  public static String installed(String engine) {
    assumeTrue(engine.equals("graal") || Engines.choose(null, Set.of()).name().equals(engine));
    return engine;
  }

  List<JsonNode> events(String kind) {
    return events(trace, kind);
  }

  public static List<JsonNode> events(String jsonl, String kind) {
    try {
      List<JsonNode> all = JSON.readerFor(JsonNode.class).<JsonNode>readValues(jsonl).readAll();
      return all.stream().filter(event -> event.path("event").asText().equals(kind)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The values at some JSON pointers, with a space between them and a dash for what is absent. */
  public static String pick(JsonNode event, String... pointers) {
    return Stream.of(pointers)
        .map(pointer -> event.at(pointer).asText("-"))
        .collect(Collectors.joining(" "));
  }
}
