package dev.gyre.engine;

import org.jspecify.annotations.Nullable;

/**
 * A Java function that the built-in modules can call. Its result reaches JavaScript as follows, and
 * so do the arguments of a {@link JsFunction}:
 *
 * <ul>
 *   <li>null as {@code undefined}, and {@link Engine#NULL} as {@code null};
 *   <li>a {@code Boolean}, {@code Number} or {@code String} as itself, a {@code BigInteger} as a
 *       BigInt, and an enum constant as its name;
 *   <li>a {@code byte[]} as an {@code ArrayBuffer}, which may adopt it, and a {@code ByteBuffer} as
 *       one with a copy of what remains;
 *   <li>a {@code List} as an array, and a {@code Map} as a plain object;
 *   <li>a {@code Throwable} as an error: see {@link Engine.Host#toError};
 *   <li>a {@code NativeFunction} as a function, and a value that came from JavaScript as itself;
 *   <li>anything else as an opaque handle, for {@link Args#handle} to open.
 * </ul>
 */
@FunctionalInterface
public interface NativeFunction {
  @Nullable Object call(Args args);
}
