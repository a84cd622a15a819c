package dev.gyre.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** What a command that runs no program as the process itself said, in this JVM. */
public record Commanded(int exitCode, String out, String err) {
  public static Commanded gyre(String... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = GyreCommand.execute(List.of(words), new PrintWriter(out), new PrintWriter(err));
    return new Commanded(exitCode, out.toString(), err.toString());
  }

  JsonNode json() throws IOException {
    return Traced.JSON.readTree(out);
  }
}
