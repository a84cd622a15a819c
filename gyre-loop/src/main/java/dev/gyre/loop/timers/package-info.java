/** The timers phase, and each profile's {@code setTimeout} over it. */
@NullMarked
package dev.gyre.loop.timers;

import org.jspecify.annotations.NullMarked;
