/** {@code gyre compare}. */
@NullMarked
package dev.gyre.cli.compare;

import org.jspecify.annotations.NullMarked;
