/** Node-API add-ons: what may be loaded, and their ways to the pool and the loop. */
@NullMarked
package dev.gyre.node.binding.addon;

import org.jspecify.annotations.NullMarked;
