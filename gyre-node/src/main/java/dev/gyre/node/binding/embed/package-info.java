/** The bindings of an embedded program, and of {@code process.permission}. */
@NullMarked
package dev.gyre.node.binding.embed;

import org.jspecify.annotations.NullMarked;
