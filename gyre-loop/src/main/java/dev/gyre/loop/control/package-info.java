/** Puts a loop together, and opens it to Gyre's other modules. Not for users. */
@NullMarked
package dev.gyre.loop.control;

import org.jspecify.annotations.NullMarked;
