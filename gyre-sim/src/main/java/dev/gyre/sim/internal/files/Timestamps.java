package dev.gyre.sim.internal.files;

import java.util.regex.Pattern;

/**
 * Readings of the virtual clock in a program's text, which would make an outcome of every delay.
 */
public final class Timestamps {
  /** A time of day, also as in a file's name; and seconds or milliseconds since 1970, in 2040. */
  private static final Pattern READING =
      Pattern.compile(
          "(?<![0-9])(?:[0-9]{1,2}:[0-9]{2}:[0-9]{2}|(?<=T)[0-9]{2}(?:-[0-9]{2}){2}(?:-[0-9]{3})?"
              + "|22[0-3][0-9]{7}(?:[0-9]{3})?)(?:\\.[0-9]+)?(?![0-9])");

  private Timestamps() {}

  public static String blank(String text) {
    return READING.matcher(text).replaceAll("TIME");
  }
}
