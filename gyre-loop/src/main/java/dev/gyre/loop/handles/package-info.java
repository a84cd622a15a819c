/** What all handles share: their thread, whether they keep the loop alive, and closing. */
@NullMarked
package dev.gyre.loop.handles;

import org.jspecify.annotations.NullMarked;
