package dev.gyre.cli.report;

import java.util.Locale;
import java.util.regex.Pattern;

/** What every format needs in order to print numbers and users' text. */
public final class Words {
  private static final Pattern COLOUR = Pattern.compile("\u001B\\[[0-9;]*m");

  /** What a terminal would obey, or XML cannot hold. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\n\t]]");

  private Words() {}

  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  public static String printable(String text) {
    String plain = COLOUR.matcher(text).replaceAll("").replace("\r\n", "\n");
    return UNPRINTABLE.matcher(plain).replaceAll("\uFFFD");
  }

  /** For a place where a line break would pass users' text off as Gyre's. */
  public static String oneLine(String text) {
    return printable(text).replace('\n', ' ');
  }
}
