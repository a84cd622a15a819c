/** A private layer over the real files. Not for users: it may change in any release. */
@NullMarked
package dev.gyre.sim.internal.files;

import org.jspecify.annotations.NullMarked;
