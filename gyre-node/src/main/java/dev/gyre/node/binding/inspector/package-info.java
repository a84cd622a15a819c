/** Debuggers, profiles and coverage, over the engine's inspector. */
@NullMarked
package dev.gyre.node.binding.inspector;

import org.jspecify.annotations.NullMarked;
