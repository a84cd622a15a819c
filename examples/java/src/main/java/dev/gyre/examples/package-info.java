/** Small programs on the event loop. Each has a {@code main}. */
@NullMarked
package dev.gyre.examples;

import org.jspecify.annotations.NullMarked;
