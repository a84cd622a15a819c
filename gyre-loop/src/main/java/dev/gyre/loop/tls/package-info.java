/** TLS over a stream, for Java programs. */
@NullMarked
package dev.gyre.loop.tls;

import org.jspecify.annotations.NullMarked;
