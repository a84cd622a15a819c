/** Benchmarks of Gyre beside libuv, Netty and Node. Start at {@link dev.gyre.bench.Bench}. */
@NullMarked
package dev.gyre.bench;

import org.jspecify.annotations.NullMarked;
