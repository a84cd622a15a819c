/** The HTTP and WebSocket server that debuggers connect to. It knows nothing of the program. */
@NullMarked
package dev.gyre.node.binding.inspector.server;

import org.jspecify.annotations.NullMarked;
