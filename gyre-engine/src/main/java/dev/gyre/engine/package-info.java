/**
 * What Gyre asks of a JavaScript engine. An engine supplies an {@link
 * dev.gyre.engine.EngineProvider}, and passes {@code EngineContract}.
 *
 * <p>An engine may have a collector of its own, which cannot see Java's references, as Java's
 * cannot see its. So whatever crosses has an owner and an end:
 *
 * <table>
 *   <caption>Lifetimes</caption>
 *   <tr><th>What<th>Lasts
 *   <tr><td>The {@code Args} of a call, and views from {@code bytes}<td>until that call returns
 *   <tr><td>A {@code callback}, and the memory pinned to it<td>until it has run, or is released
 *   <tr><td>A {@code listener}<td>until it is released
 *   <tr><td>A {@code value} or {@code function}, and the result of {@code evaluate}<td>while Java
 *       refers to it
 *   <tr><td>A Java object given out as a handle<td>while JavaScript refers to it
 * </table>
 *
 * <p>All of them end when the engine closes. The last two rows must not form a ring: a handle that
 * holds a function uses a listener, and releases it.
 */
@NullMarked
package dev.gyre.engine;

import org.jspecify.annotations.NullMarked;
