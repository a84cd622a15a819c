package dev.gyre.engine.graal;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date as Node does: in the language's own format, or else in what people write. */
final class DateText {
  private static final Pattern STANDARD_DAY =
      Pattern.compile(
          "([+-]\\d{6}|\\d{4})(?!\\d)"
              + "(?:-(0[1-9]|1[0-2])(?!\\d)(?:-(0[1-9]|[12]\\d|3[01])(?!\\d))?)?");
  private static final Pattern STANDARD_TIME =
      Pattern.compile(
          "[Tt](?=[01]\\d|2[0-3]|24:00(?::00(?:\\.0+)?)?(?![:.\\d]))"
              + "(\\d\\d):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d+))?)?"
              + "(?:([Zz])|([+-])([01]\\d|2[0-3]):?([0-5]\\d))?");
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final Map<String, Integer> ZONE_HOURS =
      Map.ofEntries(
          Map.entry("z", 0),
          Map.entry("ut", 0),
          Map.entry("utc", 0),
          Map.entry("gmt", 0),
          Map.entry("edt", -4),
          Map.entry("est", -5),
          Map.entry("cdt", -5),
          Map.entry("cst", -6),
          Map.entry("mdt", -6),
          Map.entry("mst", -7),
          Map.entry("pdt", -7),
          Map.entry("pst", -8));
  private static final int MOST_DIGITS = 9;

  private final String text;
  private final DateParts parts = new DateParts();
  private int at;

  /** Before the first number, what is not understood is skipped. After it, it is an error. */
  private boolean sawNumber;

  private DateText(String text) {
    int end = text.indexOf('\0');
    this.text = end < 0 ? text : text.substring(0, end);
  }

  /** The fields of {@link DateParts#resolve}, or null if this is no date. */
  static @Nullable Integer @Nullable [] parse(String text) {
    if (text.startsWith("-000000") && !text.matches("(?s)-0{6}\\d.*")) {
      return null; // The language has no negative year 0.
    }
    DateText reader = new DateText(text);
    boolean standard = reader.readStandard();
    return standard || reader.readFreeForm() ? reader.parts.resolve(standard) : null;
  }

  /** Whether that was all. If not, a day that it has read stands. */
  private boolean readStandard() {
    Matcher day = STANDARD_DAY.matcher(text);
    if (!day.lookingAt()) {
      return false;
    }
    for (int i = 1; i <= 3 && day.group(i) != null; i++) {
      parts.addToDay(Integer.parseInt(day.group(i)));
    }
    sawNumber = true;
    at = day.end();
    if (at == text.length()) {
      parts.setZone(1, 0, 0);
      return true;
    }
    Matcher time = STANDARD_TIME.matcher(text).region(at, text.length());
    if (!time.matches()) {
      if (day.group(3) == null) {
        skip('-');
      }
      return false;
    }
    for (int i = 1; i <= 3 && time.group(i) != null; i++) {
      parts.addToTime(value(time.group(i)));
    }
    if (time.group(4) != null) {
      parts.endTime(millis(time.group(4)));
    }
    if (time.group(5) != null) {
      parts.setZone(1, 0, 0);
    } else if (time.group(6) != null) {
      parts.setZone(time.group(6).equals("-") ? -1 : 1, value(time.group(7)), value(time.group(8)));
    }
    return true;
  }

  private boolean readFreeForm() {
    boolean valid = true;
    while (valid && at < text.length()) {
      if (isDigit(peek())) {
        valid = readNumber();
      } else if (isLetter(peek())) {
        valid = readWord();
      } else if (peek() == '(') {
        skipComment();
      } else if (isSign(peek()) && parts.mayTakeOffset()) {
        valid = readOffset();
      } else {
        valid = !sawNumber || !(isSign(peek()) || peek() == ')');
        at++;
      }
    }
    return valid;
  }

  private boolean readNumber() {
    sawNumber = true;
    int number = value(digits());
    if (skip(':')) {
      if (skip(':')) {
        return !parts.hasTime() && parts.addToTime(number) && parts.addToTime(0);
      }
      skip('.');
      return parts.addToTime(number);
    }
    if (skip('.') && parts.fitsTime(number)) {
      parts.addToTime(number);
      String fraction = digits();
      parts.endTime(millis(fraction));
      return !fraction.isEmpty();
    }
    if (parts.completeZone(number)) {
      return true;
    }
    if (parts.fitsTime(number)) {
      parts.endTime(number);
      return isAtEndOfTime();
    }
    skip('-');
    return parts.addToDay(number);
  }

  private boolean isAtEndOfTime() {
    int start = at;
    boolean isZulu = word().equals("z");
    at = start;
    return isZulu || at == text.length() || isSpace(peek()) || isSign(peek());
  }

  private boolean readWord() {
    String word = word();
    int month = MONTHS.indexOf(word.substring(0, Math.min(3, word.length())));
    Integer zoneHours = ZONE_HOURS.get(word);
    if (month >= 0) {
      parts.nameMonth(month + 1);
      skip('-');
    } else if ((word.equals("am") || word.equals("pm")) && parts.hasTime()) {
      parts.setAfternoon(word.equals("pm"));
    } else if (zoneHours != null && sawNumber) {
      parts.setZone(-1, -zoneHours, 0);
    } else {
      return !sawNumber && !isDigit(peek());
    }
    return true;
  }

  /** As in +8, +0800 or +08:00, whose minutes come as a number of their own. */
  private boolean readOffset() {
    int sign = text.charAt(at++) == '-' ? -1 : 1;
    String digits = digits();
    int number = value(digits);
    sawNumber = true;
    if (peek() == ':') {
      parts.setZone(sign, number, null);
    } else if (digits.length() <= 2) {
      parts.setZone(sign, number, 0);
    } else {
      parts.setZone(sign, number / 100, number % 100);
    }
    return peek() == ':' || (!digits.isEmpty() && digits.length() <= 4);
  }

  private void skipComment() {
    int depth = 0;
    do {
      depth += peek() == '(' ? 1 : peek() == ')' ? -1 : 0;
      at++;
    } while (depth > 0 && at < text.length());
  }

  private String digits() {
    int start = at;
    while (isDigit(peek())) {
      at++;
    }
    return text.substring(start, at);
  }

  private String word() {
    int start = at;
    while (isLetter(peek())) {
      at++;
    }
    return text.substring(start, at).toLowerCase(Locale.ROOT);
  }

  private boolean skip(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : '\0';
  }

  /** Digits past the ninth that counts are dropped. */
  private static int value(String digits) {
    int value = 0;
    for (int i = 0; i < digits.length() && value < 100_000_000; i++) {
      value = value * 10 + (digits.charAt(i) - '0');
    }
    return value;
  }

  private static int millis(String fraction) {
    int places = Math.min(fraction.length(), MOST_DIGITS);
    return (int) (value(fraction) * 1000L / (long) Math.pow(10, places));
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isSign(char c) {
    return c == '+' || c == '-';
  }

  private static boolean isLetter(char c) {
    return c >= 'A' && !isSpace(c);
  }

  private static boolean isSpace(char c) {
    return (c >= '\t' && c <= '\r')
        || c == '\uFEFF'
        || Character.getType(c) == Character.SPACE_SEPARATOR;
  }
}
