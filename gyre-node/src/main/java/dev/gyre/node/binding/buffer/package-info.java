/** Text codecs, search and comparison for {@code Buffer} and {@code TextDecoder}. */
@NullMarked
package dev.gyre.node.binding.buffer;

import org.jspecify.annotations.NullMarked;
