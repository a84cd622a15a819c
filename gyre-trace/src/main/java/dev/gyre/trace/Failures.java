package dev.gyre.trace;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first error that nothing handled, and its line. It reads the runtime's report on
 * standard error, since a syntax error or a rejection is thrown by no line that ran.
 */
final class Failures {
  private static final int LONGEST_REPORT = 200;
  private static final int EXCERPT_LINES = 4;
  private static final Pattern OPENING =
      Pattern.compile("Uncaught (.*)|\\(\\w+:\\d+\\) UnhandledPromiseRejectionWarning: (.*)");
  private static final Pattern HEADING = Pattern.compile("\\S.*:\\d+");
  private static final Pattern PLACE =
      Pattern.compile("(?: +at (?:[^/(]* \\()?)?((?:file://)?/.+?):(\\d{1,9})(?::\\d+)?\\)?");
  private static final String FATAL_ENDING = "Gyre, as Node.js";

  private final List<String> report = new ArrayList<>();
  private long callback;
  private @Nullable String message;
  private @Nullable Frame place;

  void follow(Event event) {
    if (message != null) {
      return;
    } else if (event instanceof Event.Output output && output.stream().equals("stderr")) {
      // A heading or an opening starts a report, whatever the callback wrote before it.
      if (output.callback() != callback || (startsReport(output.text()) && !isBegun())) {
        report.clear();
        callback = output.callback();
      }
      if (report.size() < LONGEST_REPORT || output.text().startsWith(FATAL_ENDING)) {
        report.add(output.text());
      }
    } else if (event instanceof Event.End end && end.callback() == callback && !report.isEmpty()) {
      read(end);
    }
  }

  private static boolean startsReport(String line) {
    return OPENING.matcher(line).matches() || HEADING.matcher(line).matches();
  }

  private boolean isBegun() {
    return !report.isEmpty() && startsReport(report.get(0));
  }

  private void read(Event.End end) {
    Matcher opening = OPENING.matcher(report.get(0));
    if (opening.matches()) {
      message = opening.group(opening.group(1) == null ? 2 : 1);
    } else if (report.get(report.size() - 1).startsWith(FATAL_ENDING)) {
      boolean hasExcerpt = isBegun() && report.size() > EXCERPT_LINES;
      message = end.error() != null ? end.error() : report.get(hasExcerpt ? EXCERPT_LINES : 0);
    } else {
      return;
    }
    place =
        report.stream()
            .map(Failures::placeIn)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(end.function());
  }

  /** The place in a report's heading, or in a line of its stack. */
  static @Nullable Frame placeIn(String line) {
    Matcher named = PLACE.matcher(line);
    return named.matches()
        ? new Frame("", pathOf(named.group(1)), Integer.parseInt(named.group(2)))
        : null;
  }

  private static String pathOf(String file) {
    try {
      return file.startsWith("file:") ? URI.create(file).getPath() : file;
    } catch (IllegalArgumentException notAnAddress) {
      return file;
    }
  }

  void write(JsonGenerator json) throws IOException {
    if (message != null) {
      json.writeObjectFieldStart("failure");
      json.writeStringField("message", message);
      json.writeNumberField("callback", callback);
      if (place != null) {
        json.writeStringField("file", place.file());
        json.writeNumberField("line", place.line());
      }
      json.writeEndObject();
    }
  }
}
