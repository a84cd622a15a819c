/** The turn and its phases. Start at {@link dev.gyre.loop.turn.Loop}. */
@NullMarked
package dev.gyre.loop.turn;

import org.jspecify.annotations.NullMarked;
