/** Parses HTTP/1.1 as strictly as Node does, with its error codes and messages. */
@NullMarked
package dev.gyre.node.binding.http;

import org.jspecify.annotations.NullMarked;
