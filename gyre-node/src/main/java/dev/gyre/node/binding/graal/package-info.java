/** The only package that knows GraalJS: the engine, and the bindings that need its insides. */
@NullMarked
package dev.gyre.node.binding.graal;

import org.jspecify.annotations.NullMarked;
