/** The portable backend, on {@code java.nio}. */
@NullMarked
package dev.gyre.loop.nio;

import org.jspecify.annotations.NullMarked;
