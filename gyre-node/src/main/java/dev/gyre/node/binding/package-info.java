/** The Java halves of the built-in modules. */
@NullMarked
package dev.gyre.node.binding;

import org.jspecify.annotations.NullMarked;
