/** The engine port over GraalJS. Nothing else in Gyre names it. */
@NullMarked
package dev.gyre.engine.graal;

import org.jspecify.annotations.NullMarked;
