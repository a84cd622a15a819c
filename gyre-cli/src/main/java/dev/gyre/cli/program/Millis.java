package dev.gyre.cli.program;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code 250}, {@code 250ms}, {@code 2s}, {@code 5m} or {@code 1h}. */
public class Millis implements ITypeConverter<Duration> {
  protected static final Pattern TIME = Pattern.compile("([1-9][0-9]{0,8})(ms|s|m|h)?");

  @Override
  public Duration convert(String text) {
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      throw new TypeConversionException(
          "'" + text + "' is not a time such as 250, 250ms, 2s or 5m");
    }
    long amount = Long.parseLong(time.group(1));
    return switch (requireNonNullElse(time.group(2), "ms")) {
      case "s" -> Duration.ofSeconds(amount);
      case "m" -> Duration.ofMinutes(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofMillis(amount);
    };
  }
}
