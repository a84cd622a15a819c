package dev.gyre.node;

import dev.gyre.node.values.TextForms;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fits JavaScript's booleans, numbers and strings to Java's types, with no loss or coercion. */
final class Scalars {
  static final long LARGEST_SAFE_INTEGER = (1L << 53) - 1;

  private Scalars() {}

  /** Takes a boxed type. Gives null if the value does not fit it. */
  static @Nullable Object fit(Object value, Class<?> type) {
    if (value instanceof Number number) {
      return fitNumber(number, type);
    } else if (type.isInstance(value)) {
      return value;
    }
    return value instanceof String text ? fitText(text, type) : null;
  }

  private static @Nullable Object fitText(String text, Class<?> type) {
    if (type == Character.class) {
      return text.length() == 1 ? text.charAt(0) : null;
    } else if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(text))
          .findFirst()
          .orElse(null);
    }
    return type == BigDecimal.class ? decimal(text) : TextForms.parse(text, type);
  }

  private static @Nullable Object fitNumber(Number number, Class<?> type) {
    if (type == Double.class) {
      return number.doubleValue();
    } else if (type == Float.class) {
      return number.floatValue();
    }
    Number plainest = number instanceof BigInteger ? number : plainest(number.doubleValue());
    if (type.isInstance(plainest)) {
      return plainest;
    } else if (type == Long.class && plainest instanceof Integer) {
      return plainest.longValue();
    } else if (plainest instanceof Double && type != BigDecimal.class) {
      return null; // A fraction, or too large to be sure of its last digits.
    }
    BigDecimal exact = decimal(plainest.toString());
    try {
      return exact == null ? null : fitExactly(exact, type);
    } catch (ArithmeticException wouldLoseDigits) {
      return null;
    }
  }

  private static Number plainest(double number) {
    if (number == (int) number) {
      return (int) number;
    } else if (number == Math.rint(number) && Math.abs(number) <= (double) LARGEST_SAFE_INTEGER) {
      return (long) number;
    }
    return number;
  }

  private static @Nullable Object fitExactly(BigDecimal number, Class<?> type) {
    if (type == Long.class) {
      return number.longValueExact();
    } else if (type == Integer.class) {
      return number.intValueExact();
    } else if (type == Short.class) {
      return number.shortValueExact();
    } else if (type == Byte.class) {
      return number.byteValueExact();
    } else if (type == BigInteger.class) {
      return number.toBigIntegerExact();
    }
    return type == BigDecimal.class ? number : null;
  }

  private static @Nullable BigDecimal decimal(String text) {
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException notFinite) {
      return null;
    }
  }
}
