/** The simulated clock, pool and network. Not for users: it may change in any release. */
@NullMarked
package dev.gyre.sim.internal.backend;

import org.jspecify.annotations.NullMarked;
