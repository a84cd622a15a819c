/** Runs an embedded program in a process of its own. */
@NullMarked
package dev.gyre.node.guest.child;

import org.jspecify.annotations.NullMarked;
