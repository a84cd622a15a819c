/** {@code gyre play}. */
@NullMarked
package dev.gyre.cli.play;

import org.jspecify.annotations.NullMarked;
