/** {@code node:tls}, on the JDK's {@code SSLEngine}. */
@NullMarked
package dev.gyre.node.binding.tls;

import org.jspecify.annotations.NullMarked;
