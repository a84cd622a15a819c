package dev.gyre.cli.explore;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.sim.internal.files.FileDifference;
import dev.gyre.sim.internal.search.Findings;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;

/** A search's findings as one line of JSON. */
public final class FindingsJson {
  private FindingsJson() {}

  /** {@code schedules} has, for each outcome, what stands for its schedule. */
  public static String write(Findings<ProgramEnding> findings, List<String> schedules)
      throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.writeStartObject();
      json.writeBooleanField("complete", findings.isComplete());
      json.writeNumberField("runs", findings.runs());
      json.writeArrayFieldStart("outcomes");
      for (int i = 0; i < schedules.size(); i++) {
        writeOutcome(json, findings.outcomes().get(i), schedules.get(i));
      }
      json.writeEndArray();
      writeList(json, "bounded", findings.gaps());
      json.writeEndObject();
    }
    return text + "\n";
  }

  private static void writeOutcome(
      JsonGenerator json, Findings.Outcome<ProgramEnding> outcome, String schedule)
      throws IOException {
    ProgramEnding ending = outcome.ending();
    json.writeStartObject();
    json.writeStringField("stdout", ending.stdout());
    json.writeNumberField("exit", ending.exitCode());
    json.writeStringField("schedule", schedule);
    json.writeStringField("stderr", ending.stderr());
    json.writeArrayFieldStart("files");
    for (FileDifference file : ending.files()) {
      writeFile(json, file);
    }
    json.writeEndArray();
    writeList(json, "explanation", outcome.account().sentences());
    if (ending.stopReason() != null) {
      json.writeStringField("stopped", ending.stopReason());
    }
    json.writeEndObject();
  }

  private static void writeFile(JsonGenerator json, FileDifference file) throws IOException {
    json.writeStartObject();
    json.writeStringField("path", file.path());
    json.writeStringField("type", file.type());
    json.writeNumberField("mode", file.mode());
    json.writeNumberField("uid", file.uid());
    json.writeNumberField("gid", file.gid());
    json.writeNumberField("size", file.size());
    json.writeStringField("sha256", file.sha256());
    json.writeStringField("text", file.text());
    json.writeEndObject();
  }

  private static void writeList(JsonGenerator json, String name, List<String> items)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(items.toArray(String[]::new), 0, items.size());
  }
}
