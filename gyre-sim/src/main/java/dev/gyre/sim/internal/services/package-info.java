/** The real hosts and commands that a simulated run may use, and the recording of their replies. */
@NullMarked
package dev.gyre.sim.internal.services;

import org.jspecify.annotations.NullMarked;
