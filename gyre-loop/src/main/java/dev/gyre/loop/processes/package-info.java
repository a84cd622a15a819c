/** Child processes and signals. */
@NullMarked
package dev.gyre.loop.processes;

import org.jspecify.annotations.NullMarked;
