/** The event loop, its handles and its requests. Start at {@link dev.gyre.loop.EventLoop}. */
@NullMarked
package dev.gyre.loop;

import org.jspecify.annotations.NullMarked;
