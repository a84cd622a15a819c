/** Look-ups of host names, on the pool. */
@NullMarked
package dev.gyre.loop.dns;

import org.jspecify.annotations.NullMarked;
