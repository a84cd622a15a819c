/** UDP sockets and their queue of datagrams. */
@NullMarked
package dev.gyre.loop.udp;

import org.jspecify.annotations.NullMarked;
