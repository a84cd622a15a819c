/** File requests, as trips to the pool, and watching for changes. */
@NullMarked
package dev.gyre.loop.files;

import org.jspecify.annotations.NullMarked;
