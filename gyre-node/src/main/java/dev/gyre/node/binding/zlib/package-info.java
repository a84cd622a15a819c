/** Deflate, gzip, Brotli and Zstandard, each as a resumable step from one buffer to another. */
@NullMarked
package dev.gyre.node.binding.zlib;

import org.jspecify.annotations.NullMarked;
