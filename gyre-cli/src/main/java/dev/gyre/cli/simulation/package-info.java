/** A program on the simulated backend, for whichever command asks for one. */
@NullMarked
package dev.gyre.cli.simulation;

import org.jspecify.annotations.NullMarked;
