/** What happened in an explained run, in the program's terms. Not for users: it may change. */
@NullMarked
package dev.gyre.sim.internal.story;

import org.jspecify.annotations.NullMarked;
