/** Finds what keeps a loop alive, what blocks it, and how busy it is. */
@NullMarked
package dev.gyre.trace.diagnostics;

import org.jspecify.annotations.NullMarked;
