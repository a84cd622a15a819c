/** Facts about the machine and its user. */
@NullMarked
package dev.gyre.node.binding.os;

import org.jspecify.annotations.NullMarked;
