/** Choices, and the schedules that answer them. Not for users: it may change in any release. */
@NullMarked
package dev.gyre.sim.internal.schedule;

import org.jspecify.annotations.NullMarked;
