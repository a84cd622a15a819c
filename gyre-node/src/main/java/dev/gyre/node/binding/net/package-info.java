/** Streams, sockets, servers and name look-up, for {@code net}, {@code dgram} and {@code dns}. */
@NullMarked
package dev.gyre.node.binding.net;

import org.jspecify.annotations.NullMarked;
