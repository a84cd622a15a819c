/**
 * The engine port over V8, through a thin layer of C++ and the foreign function API. {@code Border}
 * is what the two sides agree on. Values go in by the {@code Wire} and come out by the {@code
 * Slots}.
 */
@NullMarked
package dev.gyre.engine.v8;

import org.jspecify.annotations.NullMarked;
