package dev.gyre.engine;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values from JavaScript, by position. Nothing is coerced: the built-in has checked what the user
 * gave, so a value of the wrong type throws a {@code TypeError}. Past the end, all are undefined.
 */
public interface Args {
  int count();

  boolean isNullish(int index);

  boolean isString(int index);

  /** Whether the value is truthy. */
  boolean bool(int index);

  /** A number, wrapped to 32 bits as by {@code value | 0}. */
  int int32(int index);

  /** A number or a BigInt, truncated. */
  long int64(int index);

  double number(int index);

  String string(int index);

  default @Nullable String stringOrNull(int index) {
    return isNullish(index) ? null : string(index);
  }

  /**
   * The memory of an {@code ArrayBuffer} or of a view on one, not copied. It is lent only until
   * JavaScript next runs, which may move, shrink or free it.
   */
  ByteBuffer bytes(int index);

  /**
   * As {@link #bytes}, for any thread until {@code callback} runs or is released. Whatever the
   * script does to the buffer meanwhile, using the result is safe.
   */
  ByteBuffer pin(int index, JsFunction callback);

  /** The elements of an array. */
  Args array(int index);

  /** An array of strings. */
  List<String> strings(int index);

  /** A function, to be called in whatever asynchronous context is then current. */
  JsFunction function(int index);

  /**
   * A function to be called once, in the asynchronous context that is current now. If it throws,
   * that context stays current for whoever hears of the error. It is released if the call that took
   * it throws.
   */
  JsFunction callback(int index);

  /** As {@link #callback}, but to be called any number of times until it is released. */
  JsFunction listener(int index);

  /** A Java object that was given to JavaScript as an opaque handle. */
  <T> T handle(int index, Class<T> type);

  /** Any value, to be kept and handed back. A number or a boolean is also Java's. */
  Object value(int index);
}
