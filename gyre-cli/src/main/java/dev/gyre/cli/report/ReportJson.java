package dev.gyre.cli.report;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.CharConversionException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A report as JSON, which is how shards hand theirs on. */
public final class ReportJson {
  private static final String FORMAT = "gyre-report";
  private static final int VERSION = 1;
  private static final int LONGEST_MIB = 256;

  private static final JSON RECORDS =
      JSON.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(LONGEST_MIB << 20).build())
                  .build())
          .build();

  /** The file's one object. */
  public record Stored(String format, int version, Report report) {}

  private ReportJson() {}

  static String write(Report report) throws IOException {
    return RECORDS.asString(new Stored(FORMAT, VERSION, report)) + "\n";
  }

  /** The exception's message names the file and what is wrong with it. */
  static Report read(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      if (Files.size(file) > LONGEST_MIB << 20) {
        throw new IOException(file + " is longer than " + LONGEST_MIB + " MiB");
      }
      return parse(in.readNBytes(LONGEST_MIB << 20), file.toString());
    }
  }

  static Report parse(byte[] bytes, String file) throws IOException {
    try {
      Map<String, Object> head = RECORDS.mapFrom(bytes);
      if (head == null || !FORMAT.equals(head.get("format")) || head.get("report") == null) {
        throw new IOException(file + " is not a report that --report wrote");
      } else if (!Integer.valueOf(VERSION).equals(head.get("version"))) {
        throw new IOException(
            "%s is of version %s, and this Gyre reads version %d"
                .formatted(file, head.get("version"), VERSION));
      }
      return RECORDS.beanFrom(Stored.class, bytes).report();
    } catch (JacksonException | CharConversionException damage) {
      throw new IOException(file + " is damaged: " + causeOf(damage), damage);
    }
  }

  /** Jackson does not pass on why a record refused its fields. */
  private static String causeOf(IOException damage) {
    String message = String.valueOf(damage.getMessage()).lines().findFirst().orElse("");
    return message.startsWith("Failed to create") ? "a field is missing or out of range" : message;
  }
}
