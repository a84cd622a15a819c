package dev.gyre.engine.v8;

import dev.gyre.engine.Probe;
import dev.gyre.engine.Probe.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A breakpoint on each statement outside {@code node_modules}, whose condition reports it and is
 * false. That costs far less than a pause. Stepping would also slow every package down, and would
 * lose the caller at each {@code await}.
 */
final class StatementMarks {
  /** As in {@code inspector.cc}. */
  private static final String REPORT = "$gyreMark";

  private static final int LOCATIONS_PER_ANSWER = 1000;
  private static final int MOST_LOCATIONS = 20_000;
  private static final Pattern SCRIPT = Pattern.compile("\"scriptId\":\"(\\d+)\"");
  private static final Pattern OWN_NAME =
      Pattern.compile("\"embedderName\":\"(?!node:|wasm:|[^\"]*/node_modules/)[^\"]");
  private static final Pattern LOCATION =
      Pattern.compile("\"lineNumber\":(\\d+),\"columnNumber\":(\\d+)(?:,\"type\":\"(\\w+)\")?");
  private static final Pattern BREAKPOINT = Pattern.compile("\"breakpointId\":\"[^\"]*\"");

  interface Debugger {
    /** Gives the answer. */
    String call(String method, String parameters);
  }

  private static final class Mark {
    final int number;
    final String location;
    @Nullable String breakpoint;
    @Nullable Place place;
    int visits;

    Mark(int number, String location) {
      this.number = number;
      this.location = location;
    }
  }

  private final Debugger debugger;
  private final Supplier<@Nullable Place> here;
  private final Consumer<Place> listener;
  private final List<Mark> marks = new ArrayList<>();
  private final List<Mark> visited = new ArrayList<>();

  StatementMarks(Debugger debugger, Supplier<@Nullable Place> here, Consumer<Place> listener) {
    this.debugger = debugger;
    this.here = here;
    this.listener = listener;
  }

  void scriptParsed(String event) {
    Matcher script = SCRIPT.matcher(event);
    if (!script.find() || !OWN_NAME.matcher(event).find()) {
      return;
    }
    String lastLine = "";
    for (MatchResult at : locationsIn(script.group(1))) {
      // The others are calls within a statement, and the ends of functions.
      String type = at.group(3);
      if (type == null || (!type.equals("return") && !at.group(1).equals(lastLine))) {
        Mark mark = new Mark(marks.size(), location(script.group(1), at.group(1), at.group(2)));
        marks.add(mark);
        set(mark);
        lastLine = at.group(1);
      }
    }
  }

  /** None for a script so large that it must be a bundle. */
  private List<MatchResult> locationsIn(String script) {
    List<MatchResult> all = new ArrayList<>();
    String from = location(script, "0", "0");
    while (all.size() <= MOST_LOCATIONS) {
      List<MatchResult> more =
          LOCATION
              .matcher(debugger.call("getPossibleBreakpoints", "\"start\":" + from))
              .results()
              .toList();
      all.addAll(more);
      if (more.size() < LOCATIONS_PER_ANSWER) {
        return all;
      }
      MatchResult last = all.removeLast();
      from = location(script, last.group(1), last.group(2));
    }
    return List.of();
  }

  private static String location(String script, String line, String column) {
    return "{\"scriptId\":\""
        + script
        + "\",\"lineNumber\":"
        + line
        + ",\"columnNumber\":"
        + column
        + "}";
  }

  private void set(Mark mark) {
    String condition = "\"condition\":\"" + REPORT + "(" + mark.number + ")\"";
    Matcher id =
        BREAKPOINT.matcher(
            debugger.call("setBreakpoint", condition + ",\"location\":" + mark.location));
    mark.breakpoint = id.find() ? id.group() : null;
  }

  /** A hot statement's mark is taken off, since each visit compiles the condition. */
  void reached(int number) {
    Mark mark = marks.get(number);
    if (mark.visits++ == 0) {
      visited.add(mark);
    } else if (mark.visits >= Probe.LEAST_VISITS && mark.breakpoint != null) {
      debugger.call("removeBreakpoint", mark.breakpoint);
      mark.breakpoint = null;
    }
    if (mark.place == null) {
      mark.place = here.get();
    }
    if (mark.place != null) {
      listener.accept(mark.place);
    }
  }

  void restore() {
    for (Mark mark : visited) {
      mark.visits = 0;
      if (mark.breakpoint == null) {
        set(mark);
      }
    }
    visited.clear();
  }
}
