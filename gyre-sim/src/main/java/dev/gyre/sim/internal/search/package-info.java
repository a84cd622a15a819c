/** The search for schedules with other outcomes. Not for users: it may change in any release. */
@NullMarked
package dev.gyre.sim.internal.search;

import org.jspecify.annotations.NullMarked;
