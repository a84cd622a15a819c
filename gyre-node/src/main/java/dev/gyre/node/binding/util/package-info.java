/** The Java halves of {@code util} and {@code perf_hooks}. */
@NullMarked
package dev.gyre.node.binding.util;

import org.jspecify.annotations.NullMarked;
