package dev.gyre.node.values;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JDK's value types that cross as their standard text. */
public final class TextForms {
  private static final Map<Class<?>, Function<String, ?>> PARSERS =
      Map.ofEntries(
          parser(UUID.class, TextForms::uuid),
          parser(URI.class, URI::create),
          parser(URL.class, TextForms::url),
          parser(Locale.class, tag -> new Locale.Builder().setLanguageTag(tag).build()),
          parser(Currency.class, Currency::getInstance),
          parser(Charset.class, Charset::forName),
          parser(ZoneId.class, ZoneId::of),
          parser(ZoneOffset.class, ZoneOffset::of),
          parser(Instant.class, Instant::parse),
          parser(LocalDate.class, LocalDate::parse),
          parser(LocalTime.class, LocalTime::parse),
          parser(LocalDateTime.class, LocalDateTime::parse),
          parser(OffsetTime.class, OffsetTime::parse),
          parser(OffsetDateTime.class, OffsetDateTime::parse),
          parser(ZonedDateTime.class, ZonedDateTime::parse),
          parser(Year.class, Year::parse),
          parser(YearMonth.class, YearMonth::parse),
          parser(MonthDay.class, MonthDay::parse),
          parser(Duration.class, Duration::parse),
          parser(Period.class, Period::parse));

  private TextForms() {}

  private static <T> Map.Entry<Class<?>, Function<String, ?>> parser(
      Class<T> type, Function<String, T> parse) {
    return Map.entry(type, parse);
  }

  /** Null for a value of any other type. */
  public static @Nullable String textOf(Object value) {
    if (value instanceof Locale locale) {
      return locale.toLanguageTag();
    }
    boolean hasText =
        PARSERS.containsKey(value.getClass())
            || value instanceof ZoneId
            || value instanceof Charset
            || value instanceof Path
            || value instanceof File;
    return hasText ? value.toString() : null;
  }

  /** Null if the type has no such form, or the text is not one. A script cannot name a file. */
  public static @Nullable Object parse(String text, Class<?> type) {
    Function<String, ?> parser = PARSERS.get(type);
    try {
      return parser == null ? null : parser.apply(text);
    } catch (IllegalArgumentException | DateTimeException | IllformedLocaleException malformed) {
      return null;
    }
  }

  /** The JDK would also take "1-2-3-4-5". */
  private static UUID uuid(String text) {
    UUID uuid = UUID.fromString(text);
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException(text);
    }
    return uuid;
  }

  private static URL url(String text) {
    try {
      return URI.create(text).toURL();
    } catch (IOException malformed) {
      throw new IllegalArgumentException(malformed);
    }
  }
}
