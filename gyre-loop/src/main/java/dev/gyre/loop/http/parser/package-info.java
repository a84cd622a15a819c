/** Parses HTTP/1.1 as strictly as Node does, with its error codes and messages. */
@NullMarked
package dev.gyre.loop.http.parser;

import org.jspecify.annotations.NullMarked;
