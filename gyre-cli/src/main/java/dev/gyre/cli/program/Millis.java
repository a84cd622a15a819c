package dev.gyre.cli.program;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code 250}, {@code 250ms} or {@code 2s}. */
public class Millis implements ITypeConverter<Duration> {
  protected static final Pattern TIME = Pattern.compile("([1-9][0-9]{0,8})(ms|s)?");

  @Override
  public Duration convert(String text) {
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      throw new TypeConversionException("'" + text + "' is not a time such as 250, 250ms or 2s");
    }
    long amount = Long.parseLong(time.group(1));
    return "s".equals(time.group(2)) ? Duration.ofSeconds(amount) : Duration.ofMillis(amount);
  }
}
