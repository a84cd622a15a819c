/** {@code gyre trace} and {@code gyre view}. */
@NullMarked
package dev.gyre.cli.trace;

import org.jspecify.annotations.NullMarked;
