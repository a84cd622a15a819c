/** The doorway that every callback passes, and the drain of ticks and microtasks after it. */
@NullMarked
package dev.gyre.loop.drain;

import org.jspecify.annotations.NullMarked;
