/** {@code gyre explore}. */
@NullMarked
package dev.gyre.cli.explore;

import org.jspecify.annotations.NullMarked;
