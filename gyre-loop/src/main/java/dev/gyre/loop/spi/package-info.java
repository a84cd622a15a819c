/** What Gyre's own modules need of the loop. Not for users: it changes without notice. */
@NullMarked
package dev.gyre.loop.spi;

import org.jspecify.annotations.NullMarked;
