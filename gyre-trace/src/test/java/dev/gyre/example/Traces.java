package dev.gyre.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.sim.Simulation;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/**
 * Traces small programs on the virtual clock. It is outside Gyre's packages, as a user's code is.
 */
final class Traces {
  static final ObjectMapper JSON = new ObjectMapper();

  interface Program {
    void start(Simulation simulation, EventLoop loop, PrintStream out);
  }

  private Traces() {}

  static String record(TraceFormat format, Program program) throws IOException {
    return record(Trace.as(format), Profile.NODE24, program);
  }

  static String record(Trace.Builder settings, Profile profile, Program program)
      throws IOException {
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    try (Simulation simulation = Simulation.create(profile);
        Trace trace = settings.record(simulation.loop(), written)) {
      program.start(simulation, simulation.loop(), trace.out());
      simulation.loop().run();
    }
    return written.toString(UTF_8);
  }

  static String convert(String stored, Trace.Builder settings) throws IOException {
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    settings.convert(new ByteArrayInputStream(stored.getBytes(UTF_8)), written);
    return written.toString(UTF_8);
  }

  static List<JsonNode> events(String jsonl, String kind) throws IOException {
    List<JsonNode> all = JSON.readerFor(JsonNode.class).<JsonNode>readValues(jsonl).readAll();
    return all.stream().filter(event -> event.path("event").asText().equals(kind)).toList();
  }

  /** The values at some JSON pointers, with a space between them and a dash for what is absent. */
  static String pick(JsonNode event, String... pointers) {
    return String.join(
        " ", List.of(pointers).stream().map(pointer -> event.at(pointer).asText("-")).toList());
  }
}
