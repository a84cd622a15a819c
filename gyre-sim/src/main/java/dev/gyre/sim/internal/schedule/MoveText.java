package dev.gyre.sim.internal.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.sim.internal.story.EventName;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of a version 2 schedule: a word, an event's name, and further attributes. */
final class MoveText {
  static final String RIVAL = "rival";

  private static final Pattern START =
      Pattern.compile("(stall|hold|pick|overtake|split|fault|rival) ([^\\s\"=]++)");
  private static final Pattern ATTRIBUTE =
      Pattern.compile(" ++([a-z]++)=(?:\"([^\"]*+)\"|(\\w++))");

  /** What would end a value or a line, or mean something else in a Java text block. */
  private static final Pattern SPECIAL = Pattern.compile("[\"%+\\\\\\p{Cc}]");

  private static final Pattern SPECIAL_IN_WORD = Pattern.compile("[\"%+\\\\\\p{Cc}\\s=]");

  private final String word;
  private final String operation;
  private final Map<String, String> attributes = new HashMap<>();
  private final Function<String, ScheduleException> problem;

  MoveText(String line, Function<String, ScheduleException> problem) {
    this.problem = problem;
    Matcher start = START.matcher(line);
    if (!start.lookingAt()) {
      throw problem.apply("expected \"end\", or a deviation such as \"hold mkdir nth=1 answer=2\"");
    }
    word = start.group(1);
    operation = decode(start.group(2));
    Matcher next = ATTRIBUTE.matcher(line);
    for (int at = start.end(); at < line.length(); at = next.end()) {
      if (!next.region(at, line.length()).lookingAt()) {
        throw problem.apply("expected NAME=VALUE at column " + (at + 1));
      }
      String value = next.group(2) == null ? next.group(3) : decode(next.group(2));
      if (attributes.put(next.group(1), value) != null) {
        throw problem.apply("\"" + next.group(1) + "\" is given twice");
      }
    }
  }

  static String write(Move move) {
    String text =
        "%s %s%s answer=%d"
            .formatted(
                move.question().word(),
                write(move.event()),
                move.time() == 1 ? "" : " time=" + move.time(),
                move.answer());
    return move.rival() == null
        ? text
        : text + "\n  " + RIVAL + " " + write(move.rival()) + (move.waits() ? "" : " awaited=no");
  }

  private static String write(EventName name) {
    return encode(name.operation(), SPECIAL_IN_WORD)
        + attribute("of", name.subject())
        + attribute("file", name.file())
        + attribute("in", name.function())
        + attribute("on", name.host())
        + " nth="
        + name.nth();
  }

  private static String attribute(String name, String value) {
    return value.isEmpty() ? "" : " " + name + "=\"" + encode(value, SPECIAL) + '"';
  }

  private static String encode(String text, Pattern special) {
    return special.matcher(text).replaceAll(it -> URLEncoder.encode(it.group(), UTF_8));
  }

  boolean isRival() {
    return word.equals(RIVAL);
  }

  Move toMove() {
    Question question = Question.valueOf(word.toUpperCase(Locale.ROOT));
    Move move = new Move(question, name(), count("time", "1"), count("answer", ""), null, false);
    refuseTheRest();
    return move;
  }

  Move asRivalOf(Move move) {
    EventName rival = name();
    boolean waits = !attributes.remove("awaited", "no");
    refuseTheRest();
    return new Move(move.question(), move.event(), move.time(), move.answer(), rival, waits);
  }

  private EventName name() {
    return new EventName(
        operation, take("of"), take("file"), take("in"), take("on"), count("nth", ""));
  }

  private String take(String name) {
    String value = attributes.remove(name);
    return value == null ? "" : value;
  }

  private int count(String name, String otherwise) {
    String value = attributes.containsKey(name) ? take(name) : otherwise;
    if (!value.matches(ScheduleText.COUNT)) {
      throw problem.apply("expected " + name + "=NUMBER, from 1");
    }
    return Integer.parseInt(value);
  }

  private void refuseTheRest() {
    for (Map.Entry<String, String> left : attributes.entrySet()) {
      throw problem.apply(left.getKey() + "=" + left.getValue() + " means nothing here");
    }
  }

  private String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException damaged) {
      throw problem.apply("a % must be followed by two hexadecimal digits");
    }
  }
}
