package dev.gyre.cli.program.sources;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the named function or test that a line is written in, by indentation. The engines' own
 * names will not do for a schedule: they differ between the two, and most callbacks have none.
 */
public final class Outline {
  private static final int WIDEST = 300;
  private static final String NAME = "(?<name>[\\p{L}\\p{N}_$#]++)";
  private static final Pattern DECLARED = Pattern.compile("\\bfunction[\\s*]++" + NAME);
  private static final Pattern ASSIGNED =
      Pattern.compile(
          NAME
              + "\\s*[=:]\\s*(?:async\\s*)?(?:function\\b|(?:\\([^()]*\\)(?::[^=]+)?|[\\w$]+)\\s*=>)");
  private static final Pattern METHOD =
      Pattern.compile(
          "^(?:[a-z]++ )*\\*?(?!(?:if|for|await|while|switch|catch|function)\\b)"
              + NAME
              + " ?(?:<.*>)?\\([^()]*\\)(?::.*)? ?\\{$");
  private static final Pattern TEST =
      Pattern.compile("\\b(?:test|it|describe|suite)(?:\\.\\w+)*\\((['\"`])(?<name>.*?)\\1");

  private Outline() {}

  /** Empty for a line outside any. Lines count from 1. */
  public static String functionAt(List<String> lines, int line) {
    if (line < 1 || line > lines.size()) {
      return "";
    }
    String own = clipped(lines.get(line - 1));
    String name = own.endsWith("{") ? "" : nameIn(own, Stream.of(DECLARED, ASSIGNED));
    int depth = depthOf(lines.get(line - 1));
    for (int above = line - 2; above >= 0 && depth > 0 && name.isEmpty(); above--) {
      String text = lines.get(above);
      if (depthOf(text) < depth && !text.isBlank() && !clipped(text).matches("(//|/?\\*).*")) {
        name = nameIn(clipped(text), Stream.of(TEST, DECLARED, ASSIGNED, METHOD));
        // The end of a long list of parameters is as deep as its start.
        depth = depthOf(text) + (clipped(text).startsWith(")") ? 1 : 0);
      }
    }
    return name;
  }

  private static String nameIn(String line, Stream<Pattern> shapes) {
    return shapes
        .map(shape -> shape.matcher(line))
        .filter(Matcher::find)
        .map(found -> found.group("name"))
        .findFirst()
        .orElse("");
  }

  private static String clipped(String line) {
    return line.substring(0, Math.min(line.length(), WIDEST)).strip();
  }

  private static int depthOf(String line) {
    return line.length() - line.stripLeading().length();
  }
}
