/** {@code node:crypto}, on the JDK, and on Bouncy Castle for what the JDK lacks. */
@NullMarked
package dev.gyre.node.binding.crypto;

import org.jspecify.annotations.NullMarked;
