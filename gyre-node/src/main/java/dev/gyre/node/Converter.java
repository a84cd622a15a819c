package dev.gyre.node;

import java.lang.reflect.Type;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives some of an application's types a form that crosses to JavaScript and back. It is asked
 * before Gyre's own conversions, on the threads of all runtimes at once.
 *
 * @see NodeRuntime.Builder#converter
 */
public interface Converter {
  /**
   * Converts one type and its subtypes, by way of another that crosses already.
   *
   * <pre>{@code
   * Converter.of(Money.class, String.class, Money::toString, Money::parse)
   * }</pre>
   */
  static <T, F> Converter of(
      Class<T> type, Class<F> form, Function<T, F> toForm, Function<F, T> fromForm) {
    if (type.isPrimitive() || form.isPrimitive()) {
      throw new IllegalArgumentException("Name the wrapper class, such as Integer, and not int");
    }
    return new Converter() {
      @Override
      public boolean handles(Class<?> asked) {
        return type.isAssignableFrom(asked);
      }

      @Override
      public Class<?> form() {
        return form;
      }

      @Override
      public Object toForm(Object value) {
        return toForm.apply(type.cast(value));
      }

      @Override
      public Object fromForm(Object value, Type wanted) {
        return fromForm.apply(form.cast(value));
      }
    };
  }

  /**
   * Has an {@code ObjectMapper} of Jackson 2 or 3 convert its own trees and the application's
   * records, enums and beans, as their annotations say.
   *
   * @throws IllegalArgumentException if it is no such thing
   */
  static Converter ofJackson(Object objectMapper) {
    return new JacksonConverter(objectMapper, Set.of());
  }

  /** Whether this converts values of exactly that class. The answer must not change. */
  boolean handles(Class<?> type);

  /** What a script's value is made into before {@link #fromForm} gets it. */
  default Class<?> form() {
    return Object.class;
  }

  /** Gives what the script is to get in place of {@code value}. */
  @Nullable Object toForm(Object value);

  /** Makes a value of the wanted type from a script's, which is never null. */
  @Nullable Object fromForm(Object value, Type wanted);
}
