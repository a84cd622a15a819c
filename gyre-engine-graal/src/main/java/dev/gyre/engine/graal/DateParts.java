package dev.gyre.engine.graal;

import org.jspecify.annotations.Nullable;

/** What {@link DateText} has found so far, and which number means what. */
final class DateParts {
  /** Of hours, minutes, seconds and milliseconds. */
  private static final int[] TIME_LIMITS = {24, 60, 60, 1000};

  /** Node keeps an offset's seconds in an int. */
  private static final int LONGEST_OFFSET_MINUTES = Integer.MAX_VALUE / 60;

  /** In the order written. What is missing is 1, so a date without a year is in 2001. */
  private final int[] day = {1, 1, 1};

  private final int[] time = new int[TIME_LIMITS.length];
  private int dayCount;
  private int timeCount;
  private int namedMonth;
  private @Nullable Boolean afternoon;

  /** 0 for local time. */
  private int zoneSign;

  private int zoneHours;
  private @Nullable Integer zoneMinutes;

  boolean addToDay(int number) {
    if (dayCount == day.length) {
      return false;
    }
    day[dayCount++] = number;
    return true;
  }

  void nameMonth(int month) {
    namedMonth = month;
  }

  boolean hasTime() {
    return timeCount > 0;
  }

  /** Whether a time has begun, and this could be its next part. */
  boolean fitsTime(int number) {
    return hasTime() && timeCount < time.length && number < TIME_LIMITS[timeCount];
  }

  boolean addToTime(int number) {
    if (timeCount == time.length) {
      return false;
    }
    time[timeCount++] = number;
    return true;
  }

  void endTime(int lastPart) {
    addToTime(lastPart);
    timeCount = time.length;
  }

  void setAfternoon(boolean isAfternoon) {
    afternoon = isAfternoon;
  }

  /** An offset follows a time, or a name of UTC. */
  boolean mayTakeOffset() {
    return hasTime() || (zoneHours == 0 && zoneMinutes != null && zoneMinutes == 0);
  }

  /** Without minutes, they may follow. */
  void setZone(int sign, int hours, @Nullable Integer minutes) {
    zoneSign = sign;
    zoneHours = hours;
    zoneMinutes = minutes;
  }

  boolean completeZone(int minutes) {
    boolean fits = zoneSign != 0 && zoneMinutes == null && minutes < 60;
    if (fits) {
      zoneMinutes = minutes;
    }
    return fits;
  }

  /**
   * The year, month from 0, day, hour, minute, second, millisecond, and 0 for UTC or null for local
   * time. Null if there is no such date, though a day past its month's end runs into the next.
   */
  @Nullable Integer @Nullable [] resolve(boolean standard) {
    boolean yearFirst = standard || !isDayOfMonth(day[0]);
    int year = day[yearFirst ? 0 : namedMonth == 0 ? 2 : 1];
    int month = namedMonth != 0 ? namedMonth : day[yearFirst ? 1 : 0];
    int date = day[(yearFirst ? 1 : 0) + (namedMonth == 0 ? 1 : 0)];
    if (!standard && year >= 0 && year < 100) {
      year += year < 50 ? 2000 : 1900;
    }
    long offset = zoneHours * 60L + (zoneMinutes == null ? 0 : zoneMinutes);
    if (dayCount == 0
        || month < 1
        || month > 12
        || !isDayOfMonth(date)
        || !isTimeOfDay()
        || offset > LONGEST_OFFSET_MINUTES) {
      return null;
    }
    int hour = afternoon == null ? time[0] : time[0] % 12 + (afternoon ? 12 : 0);
    int minute = time[1] - zoneSign * (int) offset;
    return new @Nullable Integer[] {
      year, month - 1, date, hour, minute, time[2], time[3], zoneSign == 0 ? null : 0
    };
  }

  private static boolean isDayOfMonth(int number) {
    return number >= 1 && number <= 31;
  }

  private boolean isTimeOfDay() {
    if (afternoon != null && time[0] > 12) {
      return false;
    }
    for (int i = 0; i < time.length; i++) {
      if (time[i] >= TIME_LIMITS[i]) {
        return time[0] == 24 && time[1] == 0 && time[2] == 0 && time[3] == 0;
      }
    }
    return true;
  }
}
