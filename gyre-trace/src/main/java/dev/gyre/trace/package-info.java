/** Records what a loop does and why. Start at {@link dev.gyre.trace.Trace}. */
@NullMarked
package dev.gyre.trace;

import org.jspecify.annotations.NullMarked;
