package dev.gyre.cli.report;

import dev.gyre.cli.report.Cause.Line;
import dev.gyre.cli.report.Cause.Racer;
import dev.gyre.cli.report.Cause.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The parts of a failure's explanation, as lines of plain text. */
public final class CauseText {
  private static final int WIDEST_COLUMN = 80;

  private CauseText() {}

  static String whole(Cause cause) {
    List<String> lines = new ArrayList<>(race(cause));
    cause.error().lines().forEach(line -> lines.add("! " + line));
    lines.add("");
    lines.addAll(commands(cause.commands()));
    return String.join("\n", lines.stream().map(Words::oneLine).toList());
  }

  /** Which events race, where they come from, and in which orders. */
  public static List<String> race(Cause cause) {
    List<String> lines = new ArrayList<>(when(cause.when()));
    for (List<String> part : List.of(events(cause), excerpts(cause), orders(cause))) {
      if (!part.isEmpty()) {
        lines.add("");
        lines.addAll(part);
      }
    }
    if (!lines.isEmpty()) {
      lines.add("");
    }
    return lines;
  }

  public static List<String> when(List<String> sentences) {
    List<String> lines = new ArrayList<>();
    sentences.forEach(sentence -> lines.add((lines.isEmpty() ? "When " : "and ") + sentence));
    return lines;
  }

  public static List<String> commands(Commands commands) {
    return Stream.concat(Stream.of("To replay, trace or debug it:"), commands.all().stream())
        .toList();
  }

  static List<String> events(Cause cause) {
    List<String> lines = new ArrayList<>();
    for (Racer event : cause.events()) {
      String target = event.title().contains(event.target()) ? "" : ", that is " + event.target();
      lines.add(event.mark() + ": " + event.title() + target);
      Racer twin =
          cause.events().stream()
              .filter(it -> it.stack().equals(event.stack()))
              .findFirst()
              .orElseThrow();
      if (twin.equals(event) || event.stack().size() < 2) {
        addStack(event.stack(), "at", lines);
      } else {
        lines.add("%9s the same lines as %s".formatted("from", twin.mark()));
      }
      addStack(event.sender(), "sent at", lines);
    }
    return lines;
  }

  private static void addStack(List<Line> stack, String first, List<String> lines) {
    int width = stack.stream().mapToInt(frame -> placeOf(frame).length()).max().orElse(0);
    for (int depth = 0; depth < stack.size(); depth++) {
      Line frame = stack.get(depth);
      String link = depth == 0 ? first : frame.earlier() ? "after" : "from";
      lines.add("%9s %s  %s".formatted(link, pad(placeOf(frame), width), frame.code()));
    }
  }

  /** A test's title is in the heading already. */
  private static String placeOf(Line frame) {
    boolean isNamed = frame.function().matches("\\S+");
    return frame.place() + (isNamed ? " (" + frame.function() + ")" : "");
  }

  /** The text around each event's innermost line, and around the innermost of the user's. */
  static List<String> excerpts(Cause cause) {
    Map<String, SortedMap<Integer, String>> files = new LinkedHashMap<>();
    Map<String, String> marks = new LinkedHashMap<>();
    for (Racer event : cause.events()) {
      Stream<Line> own = event.stack().stream().filter(Line::own).limit(1);
      for (Line frame : Stream.concat(event.stack().stream().limit(1), own).distinct().toList()) {
        marks.merge(frame.place(), event.mark(), String::concat);
        for (int at = 0; at < frame.excerpt().size(); at++) {
          files
              .computeIfAbsent(frame.file(), file -> new TreeMap<>())
              .put(frame.excerptFrom() + at, frame.excerpt().get(at));
        }
      }
    }
    List<String> lines = new ArrayList<>();
    files.forEach(
        (file, texts) -> {
          lines.add("In " + file);
          texts.forEach(
              (line, text) -> {
                if (line > texts.firstKey() && !texts.containsKey(line - 1)) {
                  lines.add("      …");
                }
                String mark = marks.getOrDefault(file + ":" + line, "");
                lines.add("%-2s%5d │ %s".formatted(mark, line, text).stripTrailing());
              });
        });
    return lines;
  }

  private static List<String> orders(Cause cause) {
    if (cause.failing().isEmpty()) {
      return List.of();
    }
    List<String> usual = column("The usual order", cause.usual());
    List<String> failing = column("The failing order", cause.failing());
    int width = Math.min(WIDEST_COLUMN, usual.stream().mapToInt(String::length).max().orElse(0));
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < Math.max(usual.size(), failing.size()); row++) {
      String left = row < usual.size() ? usual.get(row) : "";
      String right = row < failing.size() ? failing.get(row) : "";
      lines.add((pad(shortened(left), width) + " │ " + right).stripTrailing());
    }
    lines.add("A small letter marks what leads to the event with its capital, or follows from it.");
    return lines;
  }

  private static List<String> column(String heading, List<Step> steps) {
    return Stream.concat(
            Stream.of("  " + heading),
            steps.stream().map(step -> pad(step.mark(), 1) + " " + step.text()))
        .toList();
  }

  /** A step's place and result are at its end. */
  private static String shortened(String text) {
    int half = WIDEST_COLUMN / 2;
    return text.length() <= WIDEST_COLUMN
        ? text
        : text.substring(0, half - 1) + "…" + text.substring(text.length() - half);
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }
}
