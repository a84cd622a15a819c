/** Child processes, signals, the standard streams and the attributes of the process. */
@NullMarked
package dev.gyre.node.binding.process;

import org.jspecify.annotations.NullMarked;
