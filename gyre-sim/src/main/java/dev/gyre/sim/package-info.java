/** Runs a loop in simulated time. */
@NullMarked
package dev.gyre.sim;

import org.jspecify.annotations.NullMarked;
