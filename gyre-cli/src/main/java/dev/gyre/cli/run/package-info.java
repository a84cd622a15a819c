/** {@code gyre run}, and its options that watch the loop. */
@NullMarked
package dev.gyre.cli.run;

import org.jspecify.annotations.NullMarked;
