/** What the {@code gyre} command shares with this module. Not for users. */
@NullMarked
package dev.gyre.trace.internal;

import org.jspecify.annotations.NullMarked;
