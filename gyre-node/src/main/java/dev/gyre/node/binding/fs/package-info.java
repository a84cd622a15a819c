/** The Java half of {@code fs}. */
@NullMarked
package dev.gyre.node.binding.fs;

import org.jspecify.annotations.NullMarked;
