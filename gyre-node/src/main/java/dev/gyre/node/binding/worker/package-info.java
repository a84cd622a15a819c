/** Message ports and worker threads. */
@NullMarked
package dev.gyre.node.binding.worker;

import org.jspecify.annotations.NullMarked;
