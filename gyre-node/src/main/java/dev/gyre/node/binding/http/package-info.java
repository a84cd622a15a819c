/** Gives scripts the HTTP parser. */
@NullMarked
package dev.gyre.node.binding.http;

import org.jspecify.annotations.NullMarked;
