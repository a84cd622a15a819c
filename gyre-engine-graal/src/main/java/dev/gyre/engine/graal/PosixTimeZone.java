package dev.gyre.engine.graal;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Year;
import java.time.temporal.TemporalAdjusters;
import java.util.Date;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.shadowed.com.ibm.icu.util.SimpleTimeZone;
import org.graalvm.shadowed.com.ibm.icu.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A zone that {@code TZ} spells out, such as {@code JST-9} or {@code CET-1CEST,M3.5.0,M10.5.0/3}.
 * ICU's own rules cannot change the clocks outside a day's 24 hours, as some of these do.
 */
final class PosixTimeZone extends TimeZone {
  private static final String NAME = "(?:[A-Za-z]{3,}|<[A-Za-z0-9+-]{3,}>)";
  private static final String OFFSET = "([+-]?(?:2[0-3]|[01]?\\d)(?::[0-5]?\\d){0,2})";
  private static final String CHANGE =
      ",(M(?:1[0-2]|0?[1-9])\\.[1-5]\\.[0-6]|J?\\d{1,3})(?:/([+-]?\\d{1,3}(?::\\d\\d?){0,2}))?";
  private static final Pattern SPELLING =
      Pattern.compile(NAME + OFFSET + "(" + NAME + OFFSET + "?(?:" + CHANGE + CHANGE + ")?)?");
  private static final int HOUR = 3_600_000;

  /** A yearly change of the clocks, at a time that they show until then. */
  private record Change(String day, int millis) {
    static Change of(@Nullable String day, @Nullable String time, String usualDay) {
      return new Change(day == null ? usualDay : day, time == null ? 2 * HOUR : millisOf(time));
    }

    long in(int year) {
      return TimeUnit.DAYS.toMillis(date(year).toEpochDay()) + millis;
    }

    private LocalDate date(int year) {
      if (day.startsWith("M")) {
        String[] fields = day.substring(1).split("\\.", -1);
        int week = Integer.parseInt(fields[1]);
        DayOfWeek weekday = DayOfWeek.SUNDAY.plus(Integer.parseInt(fields[2]));
        return LocalDate.of(year, Integer.parseInt(fields[0]), 1)
            .with(TemporalAdjusters.dayOfWeekInMonth(week == 5 ? -1 : week, weekday));
      } else if (day.startsWith("J")) {
        int number = Integer.parseInt(day.substring(1)); // From 1, and never 29 February.
        return LocalDate.of(year, 1, 1)
            .plusDays(Year.isLeap(year) && number >= 60 ? number : number - 1);
      }
      return LocalDate.of(year, 1, 1).plusDays(Integer.parseInt(day));
    }
  }

  private final int standard;
  private final int saving;
  private final Change start;
  private final Change end;

  private PosixTimeZone(String id, int standard, int saving, Change start, Change end) {
    setID(id);
    this.standard = standard;
    this.saving = saving;
    this.start = start;
    this.end = end;
  }

  /** Null if that is not such a spelling. */
  static @Nullable TimeZone parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    int standard = -millisOf(parts.group(1)); // POSIX counts westwards.
    if (parts.group(2) == null) {
      return fixed(standard);
    }
    // Like the C library, it takes the rules of the United States if none are given.
    return new PosixTimeZone(
        text,
        standard,
        parts.group(3) == null ? HOUR : -millisOf(parts.group(3)) - standard,
        Change.of(parts.group(4), parts.group(5), "M3.2.0"),
        Change.of(parts.group(6), parts.group(7), "M11.1.0"));
  }

  /** Named as in +09:00, which programs can give back to {@code Intl}. */
  static TimeZone fixed(int offset) {
    int minutes = Math.abs(offset) / 60_000;
    String id =
        String.format(
            Locale.ROOT, "%s%02d:%02d", offset < 0 ? "-" : "+", minutes / 60, minutes % 60);
    return new SimpleTimeZone(offset, id);
  }

  private static int millisOf(String time) {
    int millis = 0;
    int unit = HOUR;
    for (String field : time.split(":", -1)) {
      millis += Math.abs(Integer.parseInt(field)) * unit;
      unit /= 60;
    }
    return time.startsWith("-") ? -millis : millis;
  }

  /** The fields are in standard time. */
  @Override
  public int getOffset(int era, int year, int month, int day, int dayOfWeek, int millis) {
    long now = TimeUnit.DAYS.toMillis(LocalDate.of(year, month + 1, day).toEpochDay()) + millis;
    long from = start.in(year);
    long until = end.in(year) - saving;
    boolean isSummer = from < until ? from <= now && now < until : from <= now || now < until;
    return isSummer ? standard + saving : standard;
  }

  @Override
  public int getRawOffset() {
    return standard;
  }

  @Override
  public void setRawOffset(int offset) {
    throw new UnsupportedOperationException("A zone from TZ does not change");
  }

  @Override
  public int getDSTSavings() {
    return saving;
  }

  @Override
  public boolean useDaylightTime() {
    return true;
  }

  @Override
  @SuppressWarnings("JavaUtilDate") // ICU's signature.
  public boolean inDaylightTime(Date date) {
    return getOffset(date.getTime()) != standard;
  }
}
