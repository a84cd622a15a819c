package dev.gyre.node.engine;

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

  /** The memory of an {@code ArrayBuffer} or of a view on one, shared and not copied. */
  ByteBuffer bytes(int index);

  /** The elements of an array. */
  Args array(int index);

  /** An array of strings. */
  List<String> strings(int index);

  /** A function, to be called in whatever asynchronous context is then current. */
  JsFunction function(int index);

  /** A function that the loop will call back, in the asynchronous context that is current now. */
  JsFunction callback(int index);

  /** As {@link #callback(int)}, with another value as its {@code this}. That spares a closure. */
  JsFunction callback(int index, int receiverIndex);

  /** A Java object that was given to JavaScript as an opaque handle. */
  <T> T handle(int index, Class<T> type);

  /** Any value, only to be kept and handed back. */
  Object value(int index);
}
